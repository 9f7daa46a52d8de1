"""What a test does and sees through the client of a `Practice`."""

from collections import Counter

from aiplayer.client.body import Click


def seen(practice, pos):
    """A block as a client that has broken no rule sees it."""
    assert practice.report.violations == []
    terrain = practice.world.terrain
    return {"name": terrain.name(pos), **terrain.properties(pos)}


def click(practice, *slots, mode=Click.PICKUP):
    for slot in slots:
        practice.body.click(slot, 0, mode)
    practice.run()


def shift_in(practice, *items):
    """Shift-clicks the first stack of each item that the player's part of the window shows."""
    window = practice.world.inventory.window
    for item in items:
        slot = next(i for i in window.storage if window.slots[i] and window.slots[i].item == item)
        click(practice, slot, mode=Click.SHIFT)


def loose(practice):
    """All that has been dropped, wherever it is by now."""
    counts = Counter(practice.report.inventory) + Counter(practice.report.delivered)
    for drop in practice.sandbox.level.drops.items.values():
        counts[drop.stack.item] += drop.stack.count
    return counts
