"""Which chests are sorted together, and which are left out."""

import math

from aiplayer.capabilities.sorting.jobs import SortChests, Why
from aiplayer.capabilities.storage import chests, containers, labels, named_chests
from aiplayer.capabilities.storage.chest_job import MOST_CHESTS
from aiplayer.capabilities.storage.containers import ENDER_CHEST, SHULKER_BOX
from aiplayer.jobs.intake import Intake
from aiplayer.skills.actor import Actor
from aiplayer_world.geometry import Pos

_ONE_BASE = 32  # blocks from one chest, within which another belongs to the same stores


def meant(intake: Intake, job: SortChests) -> tuple[Pos, ...]:
    """An owner who has allowed several chests means those. Otherwise, those in their sight."""
    actor, pointing, words = intake.actor, intake.pointing, intake.intent.words
    if actor and pointing and words in ("these", "all"):
        around = named_chests.round_about(actor, pointing, intake.owners)
        allowed = together(actor, chests.allowed(actor, intake.owners), pointing.here)
        by_them = bool(allowed) and math.dist(allowed[0], pointing.here) <= _ONE_BASE
        if around and (words == "these" or not allowed[1:]):
            chosen = dict.fromkeys(around + allowed * (by_them and words == "all"))
            return tuple(together(actor, list(chosen), pointing.here))
        if allowed:
            return tuple(allowed)
        return named_chests.meant(intake, all_round=True)
    job = job.at_the_chests_meant(intake)
    return job.chests if words in ("these", "all") else named_chests.one_meant(intake, job).chests


def together(actor: Actor, places: list[Pos], near: Pos) -> list[Pos]:
    """The nearest and its neighbours. A shulker box is a kit that somebody has packed."""
    kept_apart = (ENDER_CHEST, SHULKER_BOX)
    stores = [pos for pos in places if not actor.terrain.name(pos).endswith(kept_apart)]
    stores.sort(key=lambda pos: math.dist(pos, near))
    return [pos for pos in stores if math.dist(pos, stores[0]) <= _ONE_BASE][:MOST_CHESTS]


def to_leave_out(actor: Actor, places: list[Pos]) -> list[tuple[Pos, Why]]:
    """Ask it once they are in view."""
    private, found = labels.private(actor, places), list[tuple[Pos, Why]]()
    for pos in places:
        if pos in private or pos in actor.landmarks.banks:
            found.append((pos, "private"))
        elif places[1:] and containers.is_part_of_a_machine(actor, pos):
            found.append((pos, "machine"))
    return found
