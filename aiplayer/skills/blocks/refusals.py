"""What the bot makes of a server that will not let a block change: claims, and doubting them."""

import math

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_world.geometry import Pos, centre

PLOT_RADIUS = 16  # a refusal is about a plot of land, not about one block
_REFUSED = "refused"
_MOST_REFUSALS = 3  # of different blocks, before the bot believes that it is walled in
_ARM = 2  # blocks; a claim that ends so near may hold every wall of the bot's cell


def note_refused_dig(actor: Actor, pos: Pos) -> None:
    actor.landmarks.claims[pos] = PLOT_RADIUS
    actor.blacklist.add(Ban(Act.DIG, pos, _REFUSED))


def note_refused_place(actor: Actor, pos: Pos, *, telling: bool) -> None:
    """One block that is not let in may have met an animal. A second, with none there, a claim."""
    bodies = (each for each in actor.world.entities.values() if each.kind != "item")
    vacant = not any(math.dist(each.position, centre(pos)) < 1.5 for each in bodies)
    if telling and vacant and _refused_near(actor, pos, Act.PLACE):
        actor.landmarks.claims[pos] = PLOT_RADIUS
    actor.blacklist.add(Ban(Act.PLACE, pos, _REFUSED))


def doubt_claims(actor: Actor) -> bool:
    """For a bot with no way out: forget the claims that it stands in. True if there were any.

    Their extent is only a guess, and the server will refuse again if it means to.
    """
    claims, (x, _, z) = actor.landmarks.claims, actor.feet
    if len(_refused_near(actor, actor.feet, Act.DIG, Act.PLACE)) >= _MOST_REFUSALS:
        return False
    doubted = [
        middle
        for middle, radius in claims.items()
        if max(abs(middle[0] - x), abs(middle[2] - z)) <= radius + _ARM
    ]
    for middle in doubted:
        del claims[middle]
    return bool(doubted)


def check_not_walled_in(actor: Actor) -> None:
    """For a bot with no way out: if the server is the cause, say so and blame no build."""
    refused = _refused_near(actor, actor.feet, Act.DIG)
    for pos in refused:  # the next order may come with the right to build here
        actor.blacklist.lift(_REFUSED, pos)
        actor.blacklist.lift("stuck", pos)
    if refused:
        raise Failure(Reason.WALLED_IN, actor.feet)


def _refused_near(actor: Actor, pos: Pos, *acts: Act) -> list[Pos]:
    bans = (ban for act in acts for ban in actor.blacklist.bans(act) if ban.reason == _REFUSED)
    return [ban.target for ban in bans if math.dist(ban.target, pos) < PLOT_RADIUS]
