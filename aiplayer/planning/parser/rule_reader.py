"""Reading a sentence by the grammar's rules, with its items, mob, coordinates, name or number."""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from aiplayer.jobs.job import BORDER, HIGHEST, LONGEST_NAME
from aiplayer.planning.parser.grammar import Grammar
from aiplayer.planning.parser.intent import Intent, Language
from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.placeholders import details, enchantment_names, mob_names
from aiplayer.planning.parser.rules import LANGUAGES, Form, Rule
from aiplayer.planning.parser.selections import read_selection
from aiplayer.planning.parser.words.foreign import Foreign
from aiplayer.planning.parser.words.manners import cores_of, may_be_an_act
from aiplayer.planning.parser.words.numbers import number
from aiplayer.planning.parser.words.provisos import has_proviso
from aiplayer.planning.parser.words.tokens import NUMBERS, VERBS, Kind
from aiplayer_world.gamedata import GameData
from aiplayer_world.landmarks import HOMES, WIDEST_ZONE

_FURTHEST = BORDER - 1
_MOST_JOINED = 5
_HOME = {"家": "home"}
_OF_ITEMS = ("things", "stock", "bare_stock", "block", "ordered", "order")
_JOINTS = re.compile(
    r",|\b(?:and then|and|then)\b|然后|(?<=了)(?![吗没吧啊呀呢])|(?<=停)(?=别|不要)"
    r"|(?<=never mind) (?=forget|cancel|stop|scratch|dont)"
)
_NO_PLACE = re.compile(r"\b(is|was|are)\b|^(hell|school|work|town|sleep|bed|jail|heaven|college)\b")
_MEMORY_VERBS = re.compile(r"^(?:(忘掉|忘记|删除|delete\b|remove\b)|(修改|改|correct\b)) ?")


class RuleReader(Reader):
    def __init__(
        self, grammar: Grammar, data: GameData, language: Language, foreign: Foreign | None
    ) -> None:
        super().__init__(data, language, foreign)
        self.grammar = grammar

    def verbatim(self, typed: str, tidied: str) -> Intent | None:
        """The commands that keep the owner's own words, which may be of either language."""
        for form, text in ((Form.TYPED, typed), (Form.LINE, tidied.rstrip("?呢啊呀 "))):
            for rule in self.grammar.by_form[form]:
                if found := next(filter(None, (rule.match(text, by) for by in LANGUAGES)), None):
                    return self._read(
                        rule, details(found) if form is Form.TYPED else {"words": tidied}
                    )
        return None

    def command(self, text: str) -> Intent | None:
        """A short command, or several that come to one."""
        acts = may_be_an_act(text)
        rule = self._short(text, acts) or self._joined(text, acts)
        return self._read(rule, {}) if rule else None

    def detailed(self, text: str) -> Intent | None:
        """What one rule refuses, a later one may yet understand."""
        acts, cores, refusal = may_be_an_act(text), cores_of(text)[::-1], None
        for rule in self.grammar.by_form[Form.SENTENCE]:
            for core in cores if acts or rule.asks else ():
                found = _match(rule, core, self.language)
                if found and (intent := self._read(rule, details(found))):
                    if not intent.problem:
                        return intent
                    refusal = refusal or intent
                    break
        return refusal

    def errand(self, text: str, places: Collection[str]) -> Intent | None:
        for core in cores_of(text)[::-1] if may_be_an_act(text) else ():
            for rule in self.grammar.by_form[Form.ERRAND]:
                if found := _match(rule, core, self.language):
                    said = details(found)
                    name = said.get("place") or said["known_place"]
                    if (
                        name in (*HOMES, "house") and name not in places
                    ):  # "base" and "home" are one place
                        name = next((home for home in HOMES if home in places), name)
                    plain = "place" in said and len(name) <= LONGEST_NAME and _may_be_a_place(name)
                    intent = self._read(rule, {"name": name})
                    return intent if intent and (plain or intent.words in places) else None
        return None

    def _short(self, text: str, acts: bool) -> Rule | None:
        plain = " ".join(re.sub("[,?]", " ", text).split())
        plain = re.sub(r"([等停歇看])一\1", r"\1一下", plain)
        plain = plain if plain.isascii() else re.sub("(?<![a-z]) | (?![a-z])", "", plain)
        cores = list(cores_of(plain))
        cores += (core for core in cores_of(text) if core not in cores)
        asked = [*cores, *(core[:-1] for core in cores if core.endswith("呢"))]
        # The fuller wording goes first: 先别动 is a pause, though 别动 is a stop.
        for asks, forms in ((True, asked), (False, cores if acts else [])):
            for form in forms:
                language = "en" if form.isascii() else "zh"
                for rule in self.grammar.by_form[Form.SHORT]:
                    if rule.asks is asks and rule.match(form, language):
                        return rule
        return None

    def _joined(self, text: str, acts: bool) -> Rule | None:
        parts = [part for part in _JOINTS.split(text.replace("?", ",")) if part.strip()]
        if not 1 < len(parts) <= _MOST_JOINED:
            return None
        said = []
        for part in parts:
            if not (rule := self._short(part, acts)):
                return None
            said.append(rule)
        agree = all(rule.rank for rule in said) or len({rule.intent for rule in said}) == 1
        return max(said, key=lambda rule: rule.rank) if agree else None

    def _read(self, rule: Rule, said: Mapping[str, str]) -> Intent | None:
        """None if the details show that the rule is not about this sentence."""
        if (selection := read_selection(self, said)) is None:
            return None
        said = {**said, "stock": selection.items} if selection.items else said
        name = next((name for name in _OF_ITEMS if name in said), None)
        intent = self._items(rule, name, said[name]) if name else self.intent(rule.intent)
        if intent is None or intent.problem:
            return intent
        intent = replace(selection.added_to(intent), intent=rule.intent, **rule.sets)
        if intent.question:
            intent = replace(intent, goals=(), about=intent.goals)
        intent = self._placed(_named(intent, said), said)
        intent = intent if intent.problem else self._counted(rule, intent, said)
        return replace(self.refusal(rule.problem) if rule.problem else intent, rule=rule)

    def _items(self, rule: Rule, placeholder: str, words: str) -> Intent | None:
        kinds = [token.kind for token in self.tokens(words)]
        if placeholder == "bare_stock" and kinds != [Kind.ITEM]:
            return None
        if placeholder != "order" and any(kind in VERBS for kind in kinds):
            return None  # "挖一组煤存起来" is not about coal that is there
        if placeholder == "order" and cores_of(words)[-1].startswith("把"):
            return None  # and "麻烦把三个煤放进箱子" is
        if placeholder == "order" and kinds == [Kind.ITEM] and self.language == "zh":
            return None  # and so is "木头存箱子里"
        goods = self.order(words) if placeholder == "order" else self.things(words)
        if goods.intent != "obtain":
            return replace(goods, meant=rule.intent) if goods.problem and rule.sure else None
        if goods.keep and not rule.may_keep:
            return None
        if placeholder == "block" and [goal.count for goal in goods.goals] != [1]:
            return None
        if placeholder in ("stock", "bare_stock") and not goods.counted:
            if any(kind in NUMBERS for kind in kinds):  # "the pickaxe and 3 coal"
                return self.refusal("chain")
            singular = goods.language == "en" and not any(it.plural for it in self.tokens(words))
            return replace(goods, counted=Kind.SOME in kinds, singular=singular)
        if placeholder == "ordered":
            dug = self.things(words, "mine").goals
            return replace(goods, goals=tuple({g.item: g for g in dug + goods.goals}.values()))
        return goods

    def _placed(self, intent: Intent, said: Mapping[str, str]) -> Intent:
        if not (at := said.get("at") or said.get("cell")):
            return intent
        x, *height, z = (math.floor(float(n)) for n in re.findall(r"-?\d+(?:\.\d+)?", at))
        for value, most in ((x, _FURTHEST), (z, _FURTHEST), *((y, HIGHEST) for y in height)):
            if abs(value) > most:
                return self.refusal("range", -most, most)
        if "cell" in said and not height:
            return self.refusal("height")
        return replace(intent, at=(x, height[0] if height else None, z))

    def _counted(self, rule: Rule, intent: Intent, said: Mapping[str, str]) -> Intent:
        if said.keys().isdisjoint(("n", "most", "radius")):
            return intent
        least, most = (1, WIDEST_ZONE) if "radius" in said else self.grammar.number_range(rule)
        written = said.get("n") or said.get("radius")
        value = number([written]) if written else most
        other = int(said["other_n"]) if "other_n" in said else None
        if value is None or any(n is not None and not least <= n <= most for n in (value, other)):
            return self.refusal("range", least, most)
        return replace(intent, count=int(value), other_count=other, counted=True)


def _may_be_a_place(name: str) -> bool:
    return not (_NO_PLACE.search(name) or has_proviso(name))


def _match(rule: Rule, core: str, language: str) -> re.Match[str] | None:
    """A line with Chinese in it may be an English sentence: "put 铁 in the chest"."""
    found = rule.match(core, language)
    mixed = language == "zh" and "a" <= core[:1] <= "z"
    return rule.match(core, "en") if mixed and not found else found


def _named(intent: Intent, said: Mapping[str, str]) -> Intent:
    if mob := said.get("mob"):
        intent = replace(intent, mob=mob_names()[mob], counted="many" not in said)
    if enchantment := said.get("enchantment"):
        intent = replace(intent, enchantment=enchantment_names()[enchantment])
    if run := said.get("run"):
        intent = replace(intent, count=int(run))
    words = said.get("words", intent.words)
    if name := said.get("name"):
        words = _HOME.get(name, name)
    if memory := said.get("memory"):
        memory = _MEMORY_VERBS.sub(lambda verb: "forget " if verb[1] else "set ", memory.lower())
        words = " ".join(_HOME.get(word, word) for word in memory.split())
    return replace(intent, words=words, here="on_the_spot" in said)
