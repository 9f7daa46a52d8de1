"""The part of a line that is plainly an order for items, for when no model reads the whole."""

from collections import Counter
from dataclasses import dataclass

from aiplayer.jobs.registry import Registry
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.parser.grammar import grammar_of
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.mentions import Mention, Mentions, Stance
from aiplayer.planning.parser.parse import parse
from aiplayer.planning.parser.words.reason_clauses import clauses_of, is_mere_remark
from aiplayer.planning.parser.words.text import MAX_LENGTH, language_of, tidy
from aiplayer_world.gamedata import GameData

_MOST_CLAUSES = 4  # that are read for an order; a longer line is asked about


@dataclass(frozen=True, slots=True)
class Part:
    order: Intent
    sure: bool  # the rest of the line is mere remarks, so it can be done without asking


def plain_part(
    text: str, said: Mentions, data: GameData, registry: Registry, *, guess: bool
) -> Part | None:
    """With `guess`, an item that is only named with its number will do."""
    wanted = [each for each in said.items if each.bidden]
    if guess and not wanted:
        wanted = [each for each in said.with_stance(Stance.NAMED) if each.counted]
    negated = {each.name for each in said.with_stance(Stance.NEGATED)}
    counts = _counts([each for each in wanted if each.name not in negated])
    if not counts or said.cheat or said.miscounted or said.jobless:
        return None
    goals = tuple(ItemGoal(*entry) for entry in counts.items())
    order = Intent("obtain", goals, language_of(text), new=said.ways(data, goals), keep=said.keep)
    return Part(
        grammar_of(registry).with_jobs(order), _is_all_there_is(text, order, data, registry)
    )


def _counts(mentions: list[Mention]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for mention in mentions:
        counts[mention.name] += mention.count
    return counts


def _is_all_there_is(text: str, order: Intent, data: GameData, registry: Registry) -> bool:
    """Every clause must be known for what it is: a part of the order, or a remark."""
    clauses = clauses_of(tidy(text[:MAX_LENGTH]))
    if len(clauses) > _MOST_CLAUSES:
        return False
    left = Counter({goal.item: goal.count for goal in order.goals})
    for clause in clauses:
        read = parse(clause, data, registry)
        if read.intent == "obtain" and not read.into_chest and read.keep == order.keep:
            left.subtract({goal.item: goal.count for goal in read.goals})
        elif read.intent != "unknown" or not is_mere_remark(clause):
            return False
    return not any(left.values())
