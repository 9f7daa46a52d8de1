"""What is built on first use is ready before the first order."""

import re
from contextlib import closing

import pytest

from aiplayer.planning.parser.words.nouns import nouns
from tests.support.rehearsals import DrawnRehearsal, mind_in


@pytest.mark.parametrize("order", ["帮我挖两块金锭", "make me an iron pickaxe"])
def test_the_first_order_finds_the_word_lists_built_and_the_patterns_compiled(
    order, tmp_path, monkeypatch
):
    nouns.cache_clear()
    re.purge()
    with closing(mind_in(tmp_path)) as mind:
        DrawnRehearsal(mind=mind)
        built, compiled, compile_anew = nouns.cache_info().misses, [], re._compiler.compile

        def compile_and_note(pattern, flags):
            compiled.append(pattern)
            return compile_anew(pattern, flags)

        monkeypatch.setattr(re._compiler, "compile", compile_and_note)
        intent, _ = mind.commands.read(order)
    assert intent.intent == "obtain"
    assert nouns.cache_info().misses == built
    assert sum(map(len, compiled)) < 200  # of the many thousand characters that the parser has
