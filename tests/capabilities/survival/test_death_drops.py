"""What a death scatters is fetched, truly reported, and still whose it was."""

import pytest

from aiplayer.skills.inventory import ownership
from aiplayer.skills.inventory.provenance import Origin
from aiplayer_world.inventory import Stack
from tests.support.rehearsals import mind_in
from tests.support.scenarios import carried_by_bot, play

KIT = ["diamond_pickaxe", "iron_sword", "stone_axe", "stone_shovel", "diamond", "bread", "stick"]
GIVEN = "".join(f"give Bot {item} 1\n" for item in KIT)
DEATH = "tp Bot -16 64 0\n#wait 1\nkill Bot\n"
LENDER = """
setblock 3 64 0 chest
item replace block 3 64 0 container.0 with iron_helmet 1
setblock -8 64 4 chest
item replace block -8 64 4 container.0 with diamond_boots[enchantments={protection:4}] 1
setblock -14 64 -4 chest
msg Bot chest allow 3 64 0
msg Bot chest allow -8 64 4
msg Bot chest allow -14 64 -4
msg Bot you may borrow my gear
msg Bot put on the armour
#wait
"""
PUT_BACK = "tp Bot -16 64 0\nmsg Bot put the gear back\n#wait\n"
AS_LENT = {"3 64 0": {"iron_helmet": 1}, "-8 64 4": {"diamond_boots": 1}}


def run(text, mind=None, **options):
    return play(text, mind, view_distance=3, **options)


def held(played):
    return sorted(stack.item for stack in carried_by_bot(played))


def stocked(played):
    return {place: goods for place, goods in played["containers"].items() if goods}


@pytest.mark.parametrize("seed", range(6))
def test_all_that_is_scattered_on_open_ground_is_fetched(seed):
    played = run(GIVEN + DEATH + "#wait 25", seed=seed)
    assert held(played) == sorted(KIT)
    assert "I lost" not in played.said


def test_drops_at_opposite_edges_are_fetched_and_anothers_between_them_is_not_sought():
    played = run("give Bot diamond 1\ngive Bot emerald 1\n" + DEATH + "kill @e[type=item]")
    items = played.rehearsal.sandbox.level.drops
    for item, x, z in (("diamond", -15.5, 7.5), ("emerald", -15.5, -6.5), ("apple", -22.5, 0.5)):
        items.add((x, 64, z), Stack(item, 1), (0, 0, 0), 10)
    assert held(played.then("#wait 20")) == ["diamond", "emerald"]


def test_things_that_came_back_while_the_trip_was_broken_off_are_told_of():
    played = run("give Bot diamond 3\n" + DEATH + "#wait 1\nmsg Bot pause\n#wait 2")
    played = played.then("kill @e[type=item]")
    played.rehearsal.sandbox.level.drops.add((-15.5, 64, 0.5), Stack("diamond", 3), (0, 0, 0), 10)
    played = played.then("tp Bot -16 64 0\n#wait 2\nmsg Bot resume\n#wait 5")
    assert played.heard[-1] == "I have fetched my things from -16 64 0."


def test_a_later_find_takes_back_the_report_of_a_loss():
    pit = "fill -17 62 -1 -15 66 1 barrier hollow\ngive Bot diamond 3\n"
    played = run(pit + "tp Bot -16 63 0\n#wait 1\nkill Bot\n#wait 1\nmsg Bot stop\n#wait 5")
    assert "I lost 3 diamonds" in played.said
    played = played.then("tp Bot -16 63 0\n#wait 5")
    assert played.heard == ["I have found 3 diamonds after all."]


def test_a_stay_from_before_the_death_does_not_keep_it_from_its_things():
    played = run(GIVEN + "msg Bot stay here\n" + DEATH + "#wait 25")
    assert held(played) == sorted(KIT)
    assert played.rehearsal.agent.paused


def test_a_stay_after_the_death_is_obeyed_with_a_warning():
    played = run(GIVEN + "msg Bot stay here\n" + DEATH + "#wait 1\nmsg Bot stay here\n#wait 15")
    assert held(played) == []
    assert "My things lie at -16 64 0" in played.heard[-1]
    played = played.then("msg Bot resume\n#wait 25")
    assert "going back for my things" in played.heard[0]
    assert held(played) == sorted(KIT)


def test_drops_that_vanish_during_a_pause_are_reported_unasked():
    played = run("give Bot diamond 3\n" + DEATH + "#wait 1\nmsg Bot pause\n#wait 310")
    assert played.heard[-1] == "I lost 3 diamonds at -16 64 0."


def test_after_a_death_it_still_tells_borrowed_from_given_and_made():
    made = "setblock 2 64 -2 crafting_table\ngive Bot oak_planks 9\ngive Bot stone_axe 1\n"
    played = run(made + LENDER + "msg Bot make yourself a wooden sword\n#wait\n")
    played = played.then(DEATH + "#wait 30\n" + PUT_BACK)
    assert stocked(played) == AS_LENT
    played = played.then("msg Bot give me back my tools\n#wait")
    assert "wooden_sword" in held(played)
    assert "stone_axe" not in held(played)


def test_a_backpack_that_the_server_keeps_through_a_death_keeps_its_origins():
    """The sandbox has no keepInventory, so the same things are given again after the respawn."""
    played = run("give Bot oak_log 2\nmsg Bot make yourself 8 oak planks\n#wait\n#wait 1")
    played = played.then("kill Bot\nkill @e[type=item]\n#wait 1\ngive Bot oak_planks 8\n#wait 5")
    actor = played.rehearsal.agent.actor
    assert ownership.origins(actor, Stack("oak_planks", 1)) == {Origin.OWN: 8}


@pytest.mark.parametrize("restarts", [False, True])
def test_each_borrowed_piece_goes_back_to_its_own_chest(tmp_path, restarts):
    played = run(LENDER, mind_in(tmp_path))
    assert stocked(played) == {}
    if restarts:
        played.rehearsal.restart(mind_in(tmp_path))
    played = played.then(PUT_BACK)
    assert stocked(played) == AS_LENT
    assert "1 iron helmet back into the chest at 3 64 0" in played.said


@pytest.mark.parametrize(
    "mishap",
    [
        "setblock 3 64 0 air\n",
        "".join(f"item replace block 3 64 0 container.{n} with dirt 1\n" for n in range(27)),
    ],
    ids=["gone", "full"],
)
def test_a_piece_whose_chest_will_not_take_it_goes_into_another_with_a_word(mishap):
    played = run(LENDER).then(mishap + PUT_BACK)
    assert "cannot put 1 iron helmet back into the chest at 3 64 0" in played.said
    assert stocked(played)["-8 64 4"] == {"diamond_boots": 1, "iron_helmet": 1}


def test_a_restart_before_the_recovery_forgets_neither_the_drops_nor_their_chests(tmp_path):
    played = run(LENDER + "give Bot diamond 3\n#wait 1\n" + DEATH + "#wait 1", mind_in(tmp_path))
    assert held(played) == []
    played.rehearsal.restart(mind_in(tmp_path))
    played = played.then("#wait 20\n" + PUT_BACK)
    assert (held(played), stocked(played)) == (["diamond"], AS_LENT)
    played.rehearsal.restart(mind_in(tmp_path))
    assert played.then("#wait 3").heard == []


def test_drops_that_vanish_during_a_restart_are_reported(tmp_path):
    played = run("give Bot diamond 3\n" + DEATH + "#wait 1\nkill @e[type=item]", mind_in(tmp_path))
    heard = played.rehearsal.owner.heard
    assert "I lost" not in heard[-1]
    played.rehearsal.restart(mind_in(tmp_path))  # which takes as many ticks as the preloader does
    played.then("#wait 10")
    assert heard[-1] == "I lost 3 diamonds at -16 64 0."


def test_go_get_your_stuff_sends_it_for_what_it_had_given_up():
    played = run("give Bot diamond 3\n" + DEATH + "#wait 1\nmsg Bot stop\n#wait 5")
    assert "I lost 3 diamonds" in played.said
    played = played.then("msg Bot go get your stuff\n#wait 15")
    assert held(played) == ["diamond"] and "I lost" not in played.said
    assert "nothing of mine" in played.rehearsal.ask("go get your stuff")
