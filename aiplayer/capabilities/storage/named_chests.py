"""Which chests an owner's order is about, and whether it can be a permit for them."""

import math
import re
from collections.abc import Collection
from typing import TypeVar

from aiplayer.capabilities.storage import chests, containers, labels
from aiplayer.capabilities.storage.chest_job import MOST_CHESTS, ChestJob
from aiplayer.capabilities.storage.containers import CHESTS, StorageReason
from aiplayer.jobs.intake import Intake
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.players.people import eye_of
from aiplayer.skills.players.pointing import Pointing
from aiplayer_pathfinding.materials import SOLID
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.search import blocks_around
from aiplayer_world.sight import aim

_THIS = ("this", "that", "这", "那")
_BARREL = ("barrel", "barrels", "木桶")
_BY_ITS_SIGN = re.compile("(.+)(?: chest| barrel|箱)")
_ROUND_THEM, _A_STOREY = 16, 4  # blocks from a player, sideways and up or down
_IN_A_ROW = 2  # blocks from one chest of a row to the next
_MOST_SEEN = 4 * MOST_CHESTS  # blocks that are weighed in one tick
_J = TypeVar("_J", bound=ChestJob)


def meant(intake: Intake, *, all_round: bool = False) -> tuple[Pos, ...]:
    """None stands for those that are allowed. If there are none, `all_round` takes their place."""
    actor, owners, pointing = intake.actor, intake.owners, intake.pointing
    if actor is None:
        raise Failure(Reason.NO_CHEST)
    allowed = chests.allowed(actor, owners)
    if named := _BY_ITS_SIGN.fullmatch(intake.intent.words or ""):
        return _signed(actor, intake, allowed, named[1])
    if intake.intent.words in _BARREL:
        return _barrels(actor, intake, allowed)
    pointed = pointing and _pointed_at(actor, pointing, intake.intent.words, lacking=not allowed)
    if pos := intake.intent.position or pointed:
        if failure := objection(actor, pos, owners):
            raise failure
        return (chests.listed_half(actor, pos),)
    if allowed:
        return ()
    if all_round and pointing and (seen := _but_private(actor, in_sight(actor, pointing), owners)):
        objections = {pos: objection(actor, pos, owners) for pos in seen}
        if all(objections.values()):
            raise next(filter(None, objections.values()))
        return tuple(pos for pos in seen if not objections[pos])
    raise chests.none_allowed(actor, owners)


def _signed(actor: Actor, intake: Intake, allowed: list[Pos], name: str) -> tuple[Pos, ...]:
    """Among the allowed chests, or else those in the speaker's sight."""
    found = labels.called(actor, allowed, name)
    if not found and (pointing := intake.pointing):
        seen = _but_private(actor, round_about(actor, pointing, intake.owners), intake.owners)
        found = labels.called(actor, seen, name)
    if not found:
        raise Failure(StorageReason.NO_SUCH_SIGN, name=name)
    return tuple(found[:MOST_CHESTS])


def _barrels(actor: Actor, intake: Intake, allowed: list[Pos]) -> tuple[Pos, ...]:
    """The allowed ones, or else the one under the speaker's crosshair."""
    found = [pos for pos in allowed if containers.is_a(actor, pos, "barrel")]
    hit = intake.pointing and intake.pointing.hit
    if not found and hit and containers.is_a(actor, hit.pos, "barrel"):
        found = [] if objection(actor, hit.pos, intake.owners) else [hit.pos]
    if not found:
        raise Failure(StorageReason.NO_SUCH_CHEST, item="barrel")
    return tuple(found[:MOST_CHESTS])


def _but_private(actor: Actor, places: list[Pos], owners: Collection[str]) -> list[Pos]:
    private = labels.private(actor, places, owners)
    return [pos for pos in places if pos not in private]


def _pointed_at(
    actor: Actor, pointing: Pointing, words: str | None, *, lacking: bool
) -> Pos | None:
    """For "the chest" it takes the crosshair on one, and that the bot is `lacking` any other."""
    if words in _THIS:
        return pointing.block(CHESTS, lambda pos: not chests.wiring(actor, pos))
    hit = pointing.hit
    return hit.pos if lacking and hit and chests.is_chest(actor, hit.pos) else None


def objection(actor: Actor, pos: Pos, owners: Collection[str]) -> Failure | None:
    marks, listed = actor.landmarks, chests.listed_half(actor, pos)
    if listed in marks.chests:
        if marks.belongs_to("chest", listed, owners):
            return None
        return Failure(Reason.ANOTHERS, pos, cause="chest", name=marks.grants["chest", listed][0])
    if not chests.is_chest(actor, pos):
        return Failure(Reason.WHICH_CHEST)
    if chests.is_forbidden(actor, pos):
        return Failure(StorageReason.CHEST_FORBIDDEN, pos)
    if any(map(marks.zone_at, containers.halves(actor, pos))):
        return Failure(StorageReason.CHEST_PROTECTED, pos)
    return None


def round_about(actor: Actor, pointing: Pointing, owners: Collection[str]) -> list[Pos]:
    """The chests in a player's sight for which their order can be a permit."""
    return [pos for pos in in_sight(actor, pointing) if not objection(actor, pos, owners)]


def in_sight(actor: Actor, pointing: Pointing) -> list[Pos]:
    """With those in the same rows, which hide one another. Of a double chest, one half.

    One behind a wall may be a neighbour's, and one that works redstone is no mere store.
    """
    terrain, eye = actor.terrain, eye_of(pointing.player)
    mask = actor.data.blocks.mask(CHESTS)
    near = blocks_around(terrain, mask, pointing.here, _ROUND_THEM, _A_STOREY)[:_MOST_SEEN]
    found = [pos for pos in near if aim(terrain, eye, pos, 2 * _ROUND_THEM)]
    hidden = [pos for pos in near if pos not in found]
    for pos in found:  # it grows meanwhile
        if next_in_row := [other for other in hidden if _in_one_row(actor, pos, other)]:
            found += next_in_row
            hidden = [other for other in hidden if other not in next_in_row]
    whole = (chests.listed_half(actor, min(containers.halves(actor, pos))) for pos in found)
    return [pos for pos in dict.fromkeys(whole) if not chests.wiring(actor, pos)][:MOST_CHESTS]


def _in_one_row(actor: Actor, one: Pos, other: Pos) -> bool:
    """Side by side, or with only air between."""
    if (apart := math.dist(one, other)) != _IN_A_ROW:
        return apart < _IN_A_ROW
    between = {beside(one, face) for face in Face} & {beside(other, face) for face in Face}
    return not actor.grid.flags(between.pop()) & SOLID


def one_meant(intake: Intake, job: _J) -> _J:
    """For a job at one chest: of those that it may use, the one that the owner is at."""
    actor = intake.actor
    if len(job.chests) == 1 or actor is None:
        return job
    theirs = job.chests or chests.allowed(actor, intake.owners)
    allowed = [pos for pos in theirs if containers.is_a(actor, pos, job.container or "")]
    pointing = intake.pointing
    pos = pointing and pointing.block(CHESTS, lambda at: chests.listed_half(actor, at) in allowed)
    pos = pos and chests.listed_half(actor, pos)
    return job.model_copy(update={"chests": (pos,) if pos in allowed else tuple(allowed[:1])})
