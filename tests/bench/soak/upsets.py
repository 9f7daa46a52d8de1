"""What is done to the bot. Each is a generator that yields the ticks until its next deed."""

from aiplayer.sandbox.items.backpack import HOTBAR, MAIN
from aiplayer_world.geometry import block_at
from tests.support.rehearsals import MINUTE

_RUBBLE = ("dirt", "gravel", "andesite", "diorite", "granite")
_ODDS_AND_ENDS = ("wheat_seeds", "rotten_flesh", "bone", "string", "poppy", "oak_sapling", "flint")


def kick(night):
    night.sandbox.kick(night.bot.name)
    yield 1


def cut(night):
    night.bot.network.cut()
    yield 1


def dead_line(night):
    night.bot.network.go_dead()
    yield 1


def server_restart(night):
    """The world stands still, connections are refused, and every entity gets a new id."""
    network, sandbox = night.bot.network, night.sandbox
    sandbox.kick(night.bot.name, "Server closed")
    sandbox.owner.leave()
    network.up = False
    yield night.chance.randint(MINUTE // 3, 2 * MINUTE)
    _renumber(sandbox.level, sandbox.player(night.bot.name))
    network.up = True
    yield night.chance.randint(1, MINUTE // 2)
    sandbox.owner.rejoin()


def _renumber(level, player):
    player.id = level.new_entity_id()
    for drop in list(level.drops.items.values()):
        del level.drops.items[drop.id]
        drop.id = level.new_entity_id()
        level.drops.items[drop.id] = drop
    for mob in list(level.mobs.present.values()):
        level.mobs._remove(mob)
        mob.id = level.new_entity_id()
        level.mobs._add(mob)


def relaunch(night):
    night.bot.relaunch(night.new_mind)
    yield 1


def death(night):
    night.sandbox.kill(night.bot.name)
    yield 1


def lag(night):
    night.bot.network.lag(3, 4)
    yield MINUTE
    night.bot.network.lag(0, 0)


def full_inventory(night):
    """Of rubble, or of what a night of wandering leaves in a backpack."""
    name, stuff = night.bot.name, night.chance.choice((_RUBBLE, _ODDS_AND_ENDS))
    slots = night.sandbox.player(name).backpack.slots
    for _ in range(sum(slots[index] is None for index in (*HOTBAR, *MAIN))):
        night.sandbox.give(name, {night.chance.choice(stuff): 64})
    yield 1


def unburden(night):
    """The bot has asked its owner to take some of what it carries."""
    slots = night.sandbox.player(night.bot.name).backpack.slots
    for index in MAIN:
        if slots[index] and slots[index].item in _ODDS_AND_ENDS:
            slots[index] = None


def stroll(night):
    """The owner walks to a spot near home."""
    owner, terrain = night.sandbox.owner, night.sandbox.terrain
    while True:
        x, y, z = night.sandbox.level.spawn
        x, z = x + night.chance.randint(-16, 16), z + night.chance.randint(-16, 16)
        y = owner._surface((x, y, z))
        # The scripted owner walks through trees, but no player stands in a trunk.
        if not any(terrain.name(block_at((x, y + up, z))).endswith("_log") for up in (0, 1)):
            break
    owner.walk_to((x, y, z))
    while owner.walking:
        yield 1


def absence(night):
    night.sandbox.owner.leave()
    yield MINUTE // 2
    night.sandbox.owner.rejoin()


# These may swallow a whisper that is on its way.
DEAFENING = (kick, cut, dead_line, server_restart, relaunch, absence)
UPSETS = (*DEAFENING, death, lag, full_inventory, stroll)
