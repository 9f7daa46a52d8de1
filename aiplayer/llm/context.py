"""The part of a snapshot that the model may see. What is not written out here is not sent."""

import re
from collections.abc import Iterable, Iterator, Mapping

from aiplayer.llm.prompt import quoted
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.cookbook import recipe_for
from aiplayer.planning.snapshot import BotSnapshot, Happening, Sighting, Work
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos

_ID = re.compile("[a-z0-9_:/#]{1,48}")
_FEW = 4


def briefing(snapshot: BotSnapshot, data: GameData, about: Iterable[str] = ()) -> list[str]:
    """Lines, the weightiest first, with the recipes of the items that the order is `about`."""
    return [f"{title}: {text}" for title, text in _lines(snapshot, data, about) if text]


def _lines(now: BotSnapshot, data: GameData, about: Iterable[str]) -> Iterator[tuple[str, str]]:
    yield "Minecraft", now.version
    if now.position:
        where = f"{_at(now.position)}, {_id(now.dimension)}, {_id(now.biome)}"
        yield "Bot", where + (", underground" if now.underground else "")
        yield "State", f"{'night' if now.night else 'day'}, {_id(now.difficulty)}"
        yield "Vitals", f"health {now.health:.0f}/20, food {now.food}/20"
        yield "Owner", _at(now.owner) if now.owner else "out of sight"
        yield "Backpack", _counts(now.inventory, 24) or "empty"
    yield "Task", _work(now.task) if now.task else "none"
    for item in list(dict.fromkeys(about))[:_FEW]:
        yield "Recipe", _recipe(data, item)
    gear = (f"{g.item} ({g.slot}, {g.uses_left} uses)" for g in now.equipment if g.uses_left)
    yield "Gear", ", ".join(list(gear)[:8])
    if now.task and (found := now.task.prospect):
        rejected = _counts({k.replace(" ", "_"): n for k, n in found.rejected.items()}) or "none"
        yield "Prospect", f"{found.found} {found.item} within {found.radius}; rejected {rejected}"
    for past in reversed(now.recent_orders[-3:]):
        reply = f", you said {quoted(past.reply)}" if past.reply else f", {past.outcome}"
        yield "Earlier order (newest first)", quoted(past.order) + reply
    yield "Failures", _happenings(now.recent_failures)
    yield "Dangers", _sightings(now.dangers, _FEW)
    for chest in [chest for chest in now.chests if chest.allowed][:2]:
        yield "Allowed chest", "unopened" if chest.contents is None else _counts(chest.contents, 8)
    yield "Named places", ", ".join(quoted(name) for name in list(now.places)[:6])
    yield "Mobs", ", ".join(f"{each.count} {_id(each.kind)}" for each in now.entities[:8])
    yield "Blocks", _sightings(now.blocks, 6)
    yield "Cave mouths", "; ".join(map(_at, now.cave_mouths[:2]))
    yield "Rejected targets", "; ".join(f"{_at(r.place)} {r.reason}" for r in now.rejected[:_FEW])
    yield "Events", _happenings(now.recent_events)


def _work(task: Work) -> str:
    text = f"{quoted(task.order)}, goal {_counts(task.goal) or task.action}, {task.stage}"
    if task.step:
        text += f", step {task.step}, {task.steps_left} steps left"
    return text + (f", target {_at(task.target)}" if task.target else "") + f", {task.seconds} s"


def _recipe(data: GameData, item: str) -> str:
    recipe = recipe_for(data, ItemGoal(item, 1))
    if recipe is None:
        return f"{item} has none"
    inputs = _counts({each.item: each.count for each in recipe.inputs})
    return f"{recipe.count} {item} from {inputs} at {recipe.station or 'hand'}"


def _id(name: str | None) -> str:
    """A server names its own dimensions and biomes, and could put a sentence there."""
    return name if name and _ID.fullmatch(name) else "unknown"


def _at(pos: Pos) -> str:
    return ",".join(map(str, pos))


def _counts(items: Mapping[str, int], most: int = 16) -> str:
    text = ", ".join(f"{count} {_id(item)}" for item, count in list(items.items())[:most])
    return text + (" and more" if len(items) > most else "")


def _sightings(seen: tuple[Sighting, ...], most: int) -> str:
    return "; ".join(f"{_id(each.kind)} at {_at(each.nearest)}" for each in seen[:most])


def _happenings(past: tuple[Happening, ...]) -> str:
    return "; ".join(f"{each.what} {each.seconds_ago} s ago" for each in past[-_FEW:])
