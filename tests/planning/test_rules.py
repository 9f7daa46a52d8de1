"""Every rule of every data file reads its own examples, and a mistake in a file is pointed out."""

import re
import tomllib

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.jobs.texts import read_texts
from aiplayer.planning.parser import item_shapes
from aiplayer.planning.parser.frames import Frames
from aiplayer.planning.parser.grammar import Grammar, grammar_of
from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.item_shapes import Shape
from aiplayer.planning.parser.parse import ParseContext, parse
from aiplayer.planning.parser.placeholders import expand
from aiplayer.planning.parser.rule_reader import RuleReader
from aiplayer.planning.parser.rules import LANGUAGES, Form, RuleError
from aiplayer.planning.parser.words.cues import FILES, cues_in
from aiplayer.planning.parser.words.lexicon import spelt_out
from aiplayer.planning.parser.words.manners import cores_of
from aiplayer.planning.parser.words.restatements import restatements
from aiplayer.planning.parser.words.text import as_typed, language_of, tidy

GRAMMAR = grammar_of(REGISTRY)
AT_HOME = ParseContext(places=("home",))
# The values that `jobs` may have, as published.
KINDS = """obtain give withdraw deposit smelt equip count sort stock discard go follow guard attack
    sleep locate farm harvest plant breed shear fell dig flatten tunnel wall bridge build light
    place fish trade enchant brew cancel finish"""


def each_of(rules):
    return pytest.mark.parametrize("rule", rules, ids=lambda rule: rule.where)


@each_of(GRAMMAR.rules)
def test_a_rule_reads_its_examples_and_no_earlier_rule_takes_them(data, rule):
    for language, examples in rule.examples.items():
        for text in examples:
            intent = parse(text, data, REGISTRY, AT_HOME)
            assert intent.rule is (None if rule.form == Form.ITEMS else rule), text
            assert (intent.intent, intent.language) == (rule.intent, language), text
            assert bool(intent.problem) == bool(rule.problem), text
            assert [job.action for job in intent.jobs[:1]] == [rule.job] * bool(rule.job), text


@each_of(GRAMMAR.rules)
def test_each_pattern_in_a_list_has_an_example(rule):
    for language in LANGUAGES:
        written, examples = getattr(rule, language), rule.examples.get(language, ())
        said = [form for text in examples for form in (as_typed(text), *cores_of(tidy(text)))]
        for pattern in written if isinstance(written, list) else ():
            regex = expand(pattern, rule.parts, language)
            assert any(re.fullmatch(regex, text) for text in said), pattern


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_can_be_said_in_one_language_can_be_said_in_the_other(language):
    said = {rule.intent for rule in GRAMMAR.rules if rule.examples.get(language)}
    assert said == {rule.intent for rule in GRAMMAR.rules}


@each_of(GRAMMAR.frames.loaded().all)
def test_a_frame_fits_its_examples_and_its_plain_words_are_read(data, rule):
    for text in rule.examples:
        reader = RuleReader(GRAMMAR, data, language_of(text), None)
        plain = dict(reversed([*GRAMMAR.frames.fitting(tidy(text), reader)]))
        assert rule in plain, text
        before = parse(rule.after, data, REGISTRY) if rule.after else None
        context = ParseContext(before, ("home",), under_way=True)
        assert parse(text, data, REGISTRY, context).intent != "unknown", (text, plain[rule])


@pytest.mark.parametrize(
    ("pattern", "phrases"),
    [
        ("cut( down)?|fell", {"cut down", "cut", "fell"}),
        ("cows?", {"cow", "cows"}),
        ("[收割]一?下", {"收一下", "收下", "割一下", "割下"}),
        ("to {number}?\n   |a(b|c(d|e))", {"to {number}", "to ", "ab", "acd", "ace"}),
    ],
)
def test_the_pattern_of_a_sense_is_spelt_out(pattern, phrases):
    assert {*spelt_out(pattern)} == phrases


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ("[words]\nheel.en = 'heel (now'", "the brackets do not pair"),
        ("[words]\nheel.en = '(heel)?'", "matches no words"),
        ("[words]\nheel.en = 'heel {dog}'", "there is no sense dog"),
        ("[[frames]]\nneeds = 'heel'\nplain = 'follow'\nexamples = []", "there is no sense heel"),
        ("[[frames]]\nneed = 'heel'", "[[frames]] 1"),
    ],
)
def test_a_mistake_in_a_frame_is_named(text, mistake):
    with pytest.raises(RuleError, match=re.escape(mistake)):
        Frames([("herding/frames.toml", tomllib.loads(text))]).loaded()


@each_of(GRAMMAR.hints)
def test_a_hint_is_found_in_its_examples_and_not_in_an_order_for_goods(rule):
    for language in LANGUAGES:
        assert all(rule.is_in(tidy(text)) for text in rule.examples[language])
    assert not rule.is_in("get me ready for a trip") and not rule.is_in("给我两块金锭")


@each_of([cue for file in FILES for cue in cues_in(file).values()])
def test_a_cue_is_found_in_its_examples_and_not_in_its_misses(rule):
    for language, examples in rule.examples.items():
        assert [text for text in examples if not rule.regex.search(text)] == []
        written = getattr(rule, language)
        for pattern in written if isinstance(written, list) else ():
            regex = expand(pattern, rule.parts, language)
            assert any(re.search(regex, text) for text in examples), pattern
    assert [text for text in rule.misses if rule.regex.search(text)] == []


@pytest.mark.parametrize("rule", restatements(), ids=lambda rule: rule.plain)
def test_a_roundabout_order_is_restated_as_its_examples_show(rule):
    assert rule.examples
    assert {text: rule.of(text) for text in rule.examples} == rule.examples


@pytest.mark.parametrize("name", [k for k, v in vars(item_shapes).items() if isinstance(v, Shape)])
def test_a_shape_fits_its_examples_and_no_idle_talk(data, name):
    def fits(text):
        return shape.fits(Reader(data, language_of(text)).tokens(tidy(text)))

    shape = getattr(item_shapes, name)
    assert shape.examples and [text for text in shape.examples if not fits(text)] == []
    assert not fits("rain and thunder")


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_capability_with_orders_has_its_share_of_the_help(language):
    shares = REGISTRY.help(language)
    assert len(shares) == sum("orders" in each.texts for each in REGISTRY)
    assert {language_of(share) for share in shares} == {language}


def test_every_job_is_of_a_published_kind():
    assert {job.kind for job in REGISTRY.all_jobs.values()} <= {*KINDS.split()}


@pytest.mark.parametrize(
    ("texts", "kinds"),
    [
        ("get 3 logs and 2 coal|帮我挖两块金锭|make yourself an axe", ["obtain"]),
        ("get 3 logs and put them in the chest|砍三个原木放进箱子", ["obtain", "deposit"]),
        ("take 3 coal and 2 iron from the chest|从箱子里拿三个煤", ["withdraw"]),
        ("store everything|put the coal and the dirt in the chest", ["deposit"]),
        ("give me the coal|backpack take|把煤给我", ["give"]),
        ("come here|go home|go to 10 64 10|take this|过来", ["go"]),
        ("follow me", ["follow"]),
        ("kill 3 cows", ["attack"]),
        ("place a torch", ["place"]),
        ("build a house", ["build"]),
        ("stop|cancel that|停", ["cancel"]),
        ("status|pause|recipe torch|protect here|nice house|get 3 blorps|kill 99 cows|", []),
    ],
)
def test_the_json_names_the_kinds_of_job_in_their_order(data, texts, kinds):
    for text in texts.split("|"):
        assert parse(text, data, REGISTRY).to_json()["jobs"] == kinds, text


def read(text, data, rules):
    grammar = Grammar([("herding/texts.toml", tomllib.loads(rules))], REGISTRY.all_jobs)
    return grammar.with_jobs(RuleReader(grammar, data, "en", None).detailed(text))


def test_a_new_rule_needs_no_code_and_takes_its_range_from_the_job(data):
    rules = """
        [parts]
        cull.en = ['cull', 'thin out']
        [[orders]]
        job = "attack"
        en = '{cull} {n} {mob}s'
        examples.en = ["cull 3 cows"]
    """
    (job,) = read("please thin out 3 cows", data, rules).jobs
    assert (job.action, job.mob, job.count) == ("attack", "cow", 3)
    assert "1 to 32" in read("cull 33 cows", data, rules).problem


EXAMPLE = 'examples.en = ["heel 3"]'


@pytest.mark.parametrize(
    ("keys", "mistake"),
    [
        (
            f"job = 'follow'; en = 'heel (3'; {EXAMPLE}",
            "missing ), unterminated subpattern, in heel (3",
        ),
        (f"job = 'follow'; en = 'heel {{dog}}'; {EXAMPLE}", "{dog} is no placeholder"),
        (f"job = 'follow'; en = 'heel {{loop}}'; {EXAMPLE}", "{loop} is a part of itself"),
        (f"job = 'follow'; en = 'heel {{most}}'; {EXAMPLE}", "{most} needs its words"),
        (f"job = 'follow'; en = 'heel {{n}}'; {EXAMPLE}", "no field count for the number"),
        (f"job = 'attack'; en = 'heel {{n}}'; {EXAMPLE}", "mob: Field required"),
        (f"job = 'folow'; en = 'heel'; {EXAMPLE}", "there is no job folow"),
        (f"job = 'follow'; eng = 'heel'; {EXAMPLE}", "there is no key eng"),
        (f"job = 'follow'; en = 3; {EXAMPLE}", "en cannot be 3"),
        (f"job = 'follow'; en = 'heel'; form = 'long'; {EXAMPLE}", "form is one of"),
        (f"job = 'follow'; en = 'heel'; problem = 'dog'; {EXAMPLE}", "no problem dog"),
        (f"job = 'follow'; en = 'heel'; sets.mob = 'dog'; {EXAMPLE}", "cannot set mob"),
        (f"job = 'follow'; zh = '跟'; {EXAMPLE}", "no examples.zh"),
        ("job = 'follow'; en = 'heel'; examples.en = 'heel'", "examples.en must be a list"),
        (f"job = 'follow'; en = 'heel'; {EXAMPLE}; examples.fr = ['ici']", "no language fr"),
        (f"job = 'follow'; {EXAMPLE}", "needs a pattern"),
        (f"en = 'heel'; {EXAMPLE}", "needs a job or an intent"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_its_rule(data, keys, mistake):
    sound = "[[orders]]; job = 'follow'; en = 'walkies'; examples.en = ['walkies']"
    rules = f"parts.loop.en = 'a{{loop}}'; {sound}; [[orders]]; {keys}".replace("; ", "\n")
    with pytest.raises(RuleError, match=r"^herding/texts\.toml, \[\[orders\]\] 2\b") as raised:
        read("heel 3", data, rules)
    assert mistake in str(raised.value)


def test_a_file_that_is_not_toml_is_named_with_the_line(tmp_path, monkeypatch):
    (tmp_path / "herding").mkdir()
    (tmp_path / "herding" / "__init__.py").touch()
    (tmp_path / "herding" / "texts.toml").write_text("[[orders]]\nen = 'heel\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ValueError, match=r"herding.texts\.toml: .*(line 2|end of document)"):
        read_texts("herding")
