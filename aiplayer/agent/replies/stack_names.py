"""Putting into words what sets a stack apart from others of its item."""

from aiplayer.jobs.texts import read_texts
from aiplayer.planning.names import enchantment_name
from aiplayer_world.inventory import Stack

_ENCHANTMENTS_TOLD = 4
_NUMERALS = dict(enumerate(("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"), start=1))


def particulars(stack: Stack, language: str) -> str:
    """To follow the item's name, as in ` (named "Yew", power II)`. Empty for a plain stack."""
    if stack.plain:
        return ""
    parts = []
    if stack.name is not None:
        parts.append(_text("words", "named", language).format(name=stack.name))
    if stack.potion:
        parts.append(_potion(stack.potion, language))
    levels = (*stack.enchantments, *stack.stored_enchantments)
    for name, level in levels[:_ENCHANTMENTS_TOLD]:
        parts.append(f"{enchantment_name(name, language)} {_NUMERALS.get(level, level)}")
    if len(levels) > _ENCHANTMENTS_TOLD:
        parts.append("…")
    listed = _text("words", "comma", language).join(parts) or _text("words", "other_data", language)
    return _text("words", "brackets", language).format(parts=listed)


def _potion(name: str, language: str) -> str:
    brew, _, base = name.partition("_")
    if brew in ("long", "strong"):
        return _text("words", brew, language).format(potion=_text("potions", base, language))
    return _text("potions", name, language)


def _text(table: str, name: str, language: str) -> str:
    text: str | None = read_texts(__package__, "stacks")[table].get(name, {}).get(language)
    return text or name.rpartition(":")[2].replace("_", " ")
