"""Ways in which real servers differ from the sandbox over windows, and what to assert after."""

from aiplayer.sandbox.items.windows import Windows
from aiplayer.sandbox.server import SPOKEN
from aiplayer.sandbox.view.fields import slot
from aiplayer_world.inventory import Stack

VERSIONS = SPOKEN
QUARTER_SECOND = (3, 4)  # a lag: the delay each way, and its jitter, in ticks
HEIRLOOM = Stack("diamond_pickaxe", 1, 700, (("efficiency", 5),), name="老伙计")


def around_clicks(monkeypatch, before=None, after=None):
    """Calls each with the server's Windows and the click's number. Returns the list of clicks."""
    clicks, perform = [], Windows.click

    def click(windows, fields):
        clicks.append(fields)
        if before:
            before(windows, len(clicks))
        perform(windows, fields)
        if after:
            after(windows, len(clicks))

    monkeypatch.setattr(Windows, "click", click)
    return clicks


def echo_every_slot(windows, _number):
    window = windows._window
    for index, stack in enumerate(window.menu.slots):
        item = slot(windows._data, stack)
        windows._seat.send("set_slot", {**window.next_state(), "slot": index, "item": item})


def tidy_inventory(rehearsal):
    """The server's count of the bot's items, of which none is in a grid, in hand or dropped."""
    backpack = rehearsal.sandbox.player("Bot").backpack
    assert backpack.cursor is None
    assert not any(backpack.slots[:5])
    assert not rehearsal.sandbox.level.drops.items
    assert rehearsal.report.violations == []
    assert rehearsal.client.world.inventory.counts() == rehearsal.report.inventory
    return rehearsal.report.inventory


def send_owner_away(rehearsal):
    rehearsal.sandbox.level.online.pop(rehearsal.owner.name.lower(), None)
    rehearsal.until(lambda: rehearsal.client.world.player(rehearsal.owner.name) is None)


def keep(rehearsal, order, most_ticks=3000):
    """Carries out an order from the terminal with no owner there, so the bot keeps the goods."""
    send_owner_away(rehearsal)
    task = rehearsal.commands.order(order)
    rehearsal.until(lambda: task.outcome, most_ticks)
    rehearsal.run(20)
    return task
