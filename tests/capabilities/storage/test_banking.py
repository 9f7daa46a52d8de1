"""Banking on a long job. The mine is a gallery with a diamond ore in its wall every few blocks."""

import pytest

from aiplayer.capabilities.storage import bank_costs
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.ticks import MINUTE
from tests.support.scenarios import play, run

GALLERY = "\n".join(
    [
        "fill 0 40 0 90 41 0 air",
        "tp Owner 0 40 0",
        "tp Bot 40 40 0",
        "give Bot iron_pickaxe",
        "give Bot crafting_table",
        *(f"setblock {x} 41 1 diamond_ore" for x in range(45, 85, 5)),
        "",
    ]
)
WOOD = "give Bot oak_planks 10\n"
ORDER = "msg Bot get 6 diamonds"


def banks_of(rehearsal):
    return rehearsal.agent.actor.landmarks.banks


def until_banked(mind=None, scene=GALLERY + WOOD, **options):
    """The rehearsal, the chest and how many diamonds the server has in it."""
    played = play(f"{scene}#wait 1", mind, **options)
    r = played.rehearsal
    r.whisper(ORDER.removeprefix("msg Bot "))
    r.until(lambda: banks_of(r) and not r.agent.actor.inventory.open, 2 * MINUTE)
    [pos] = banks_of(r)
    return played, pos, r.sandbox.contents(pos)["diamond"]


def finish(played):
    r = played.rehearsal
    heard = len(r.owner.heard)
    r.until(lambda: not r.agent.tasks, 5 * MINUTE)
    r.let_it_speak()
    return played.then("#wait 1"), " ".join(r.owner.heard[heard:])


def test_banked_goods_count_are_told_of_and_come_home_with_the_chest(perilous):
    played, pos, count = until_banked()
    status = played.rehearsal.ask("status")
    assert f"banked {count} diamonds in the chest at {' '.join(map(str, pos))}" in status
    played, _ = finish(played)
    assert (played["delivered"], played["violations"]) == ({"diamond": 6}, [])
    assert (played["containers"], played["inventory"]["chest"]) == ({}, 1)
    assert played.rehearsal.sandbox.level.drops.mined["diamond"] == 6


def test_on_peaceful_nothing_is_banked():
    played = play(GALLERY + WOOD + ORDER, None)
    assert (played["delivered"], played["inventory"]["oak_planks"]) == ({"diamond": 6}, 10)


def test_armour_lowers_the_risk_and_a_death_raises_it():
    step = Step("gather", "diamond", 30, 20 * MINUTE, underground=True, digs={"deepslate": 900})
    played = play("#wait 1", None, difficulty="normal", view_distance=2)
    bare = bank_costs.loss_rate(actor := played.rehearsal.agent.actor, step)
    played.then("give Bot iron_chestplate\n#wait 2")
    assert 0 < bank_costs.loss_rate(actor, step) < bare < bank_costs.loss_rate(actor, step, 2)


def test_with_the_owner_close_by_the_goods_go_to_them(perilous):
    held, banks = set(), set()

    def watch(rehearsal):
        held.add(rehearsal.owner.holds().get("diamond", 0))
        banks.update(banks_of(rehearsal))

    played = play(f"{GALLERY}{WOOD}tp Owner 42 40 0\n{ORDER}", None, each_tick=watch)
    assert len(held) > 2
    assert (played["delivered"], banks) == ({"diamond": 6}, set())


def test_in_an_allowed_chest_only_what_was_banked_is_taken_back(perilous):
    chest = "fill 44 40 -1 44 41 -1 air\nsetblock 44 40 -1 chest\n"
    stock = "item replace block 44 40 -1 container.0 with coal 5\n"
    allow = "msg Bot use the chest at 44 40 -1\n#wait\n"
    played, pos, _ = until_banked(scene=GALLERY + chest + stock + allow)
    assert pos == (44, 40, -1)
    played, said = finish(played)
    assert (played["delivered"], played["containers"]) == (
        {"diamond": 6},
        {"44 40 -1": {"coal": 5}},
    )
    assert "from the chest" not in said


@pytest.mark.parametrize("order", ["get {} diamonds", "give me the diamonds"])
def test_a_cancelled_order_names_the_bank_and_the_next_fetches_it(perilous, order):
    played, _, count = until_banked()
    assert f"banked {count} diamonds" in played.rehearsal.ask("stop")
    played = played.then(f"msg Bot {order.format(count)}")
    assert (played["delivered"], played["containers"]) == ({"diamond": count}, {})


def test_the_bank_outlasts_a_restart(perilous, minds):
    played, _, _ = until_banked(minds())
    played.rehearsal.restart(minds())
    played.rehearsal.until(lambda: played.rehearsal.agent.tasks)
    played, _ = finish(played)
    assert (played["delivered"], played["containers"]) == ({"diamond": 6}, {})
    assert played.rehearsal.sandbox.level.drops.mined["diamond"] == 6


def test_the_bank_is_fetched_after_a_death_that_cost_all_else(perilous):
    played, _, _ = until_banked()
    run(played.rehearsal.sandbox, "clear Bot\nkill Bot")
    played.rehearsal.run(40)
    run(played.rehearsal.sandbox, "tp Bot 2 40 0\ngive Bot iron_pickaxe")
    played, _ = finish(played)
    assert (played["delivered"], played["containers"]) == ({"diamond": 6}, {})
    assert played.rehearsal.sandbox.level.drops.mined["diamond"] == 6


def test_what_is_taken_out_of_the_bank_is_reported_and_mined_again(perilous):
    played, pos, count = until_banked()
    run(played.rehearsal.sandbox, "item replace block {} {} {} container.0 with dirt".format(*pos))
    played, said = finish(played)
    assert played["delivered"] == {"diamond": 6}
    assert f"took {count} diamonds that I had banked" in said
    assert next(iter(played["containers"].values())) == {"dirt": 1}


def test_its_own_chest_is_broken_open_when_a_block_holds_the_lid_down(perilous):
    played, (x, y, z), _ = until_banked()
    played.rehearsal.put((x, y + 1, z), "cobblestone")
    played, _ = finish(played)
    assert (played["delivered"], played["containers"]) == ({"diamond": 6}, {})
    assert played.rehearsal.sandbox.level.drops.mined["diamond"] == 6


def test_the_way_out_of_a_mine_is_priced_by_its_stairs_and_by_the_tunnel_to_them():
    """A jump up a stair takes 9 ticks, and two blocks of deepslate at least 36."""
    stairs = [(n, 64 - n, 0) for n in range(121)]
    on_foot = bank_costs.out_and_back(stairs)
    assert on_foot == pytest.approx(2 * 120 * 9)
    assert bank_costs.out_and_back([*stairs, (120, -56, 50)]) - on_foot > 50 * 36
