import json
import random
from contextlib import suppress

import numpy as np
import pytest

from aiplayer_protocol import nbt
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.text import from_json, from_wire, plain, to_wire
from aiplayer_protocol.versions import NEWEST, VERSIONS
from tests.support.packets import damage

WHISPER = {
    "translate": "commands.message.display.incoming",
    "color": "#aaaaaa",
    "italic": True,
    "with": [{"text": "Alex"}, "帮我挖两块金锭 😀"],
}


@pytest.mark.parametrize(
    ("component", "words"),
    [
        ("bare", "bare"),
        (None, ""),
        ({"translate": "entity.minecraft.cave_spider"}, "Cave Spider"),
        (["a", {"text": "b", "extra": [{"": "c"}, "d"]}, "e"], "abcde"),
        ("§cRed §x§f§f§0§0§0§0hex§", "Red hex"),
        (WHISPER, "Alex whispers to you: 帮我挖两块金锭 😀"),
        ({"translate": "chat.type.text", "with": ["%s", "%2$s"]}, "<%s> %2$s"),
        ({"translate": "chat.type.text", "with": np.array([1, 2], np.int32)}, "<1> 2"),
        ({"translate": "chat.type.text", "with": ["only"]}, "<only> "),
        ({"translate": "x", "fallback": "%2$s, %1$s: 5%%", "with": ["a", 7]}, "7, a: 5%"),
        ({"translate": "%s!", "with": ["plugin"]}, "plugin!"),
        ({"translate": "some.key", "with": ["a", "b"]}, "some.key a b"),
        ({"translate": "death.attack.mob", "with": ["Bot", "Husk"]}, "Bot was slain by Husk"),
        ({"text": "seen", "hoverEvent": {"contents": "unseen"}}, "seen"),
        ("half \ud83d", "half \ufffd"),
    ],
)
def test_plain(component, words):
    assert plain(component) == words


def test_text_is_json_or_nbt_by_version():
    old, new = VERSIONS[0].features, NEWEST.features
    assert json.loads(to_wire(WHISPER, old)) == WHISPER
    assert from_wire(json.dumps(WHISPER), old) == WHISPER
    through_nbt = nbt.loads(nbt.dumps(to_wire(WHISPER, new)))
    assert plain(from_wire(through_nbt, new)) == plain(WHISPER)
    assert from_wire('"quoted"', new) == '"quoted"'


def test_brackets_in_a_string_are_not_nesting():
    assert from_json(json.dumps('\\"' + "[" * 1000)) == '\\"' + "[" * 1000


def test_damaged_json_raises_only_protocol_errors():
    rng, words = random.Random(1), set()
    for _ in range(3000):
        text = damage(json.dumps(WHISPER).encode(), rng).decode(errors="replace")
        with suppress(ProtocolError):
            words.add(plain(from_json(text)).encode())
    assert len(words) > 10


def test_any_value_can_be_put_into_words():
    rng = random.Random(1)
    keys = ["text", "", "translate", "with", "extra", "fallback"]
    leaves = [None, True, 1.5, "", "%s%0$s%9$s%", "chat.type.text", "\udc00", np.arange(2)]

    def anything(depth):
        kind = rng.randrange(4) if depth else 0
        if kind == 0:
            return rng.choice(leaves)
        if kind == 1:
            return [anything(depth - 1) for _ in range(rng.randrange(3))]
        return {key: anything(depth - 1) for key in rng.sample(keys, 3)}

    assert len({plain(anything(4)).encode() for _ in range(2000)}) > 50
