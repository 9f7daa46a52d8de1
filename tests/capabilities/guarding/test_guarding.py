"""The bot as a guard, on flat land at night, against the monsters that a test summons."""

import math

import pytest

from tests.support.scenarios import play

SWORD = "give Bot iron_sword\n"
UNHARMED = {"damage": 0, "deaths": 0, "blows_from_bot": 0}


def night(text, mind=None, **options):
    rules = {"difficulty": "normal", "time": "night", "monsters": False, "view_distance": 3}
    played = play(text, mind, **rules | options)
    assert played["violations"] == []
    return played


def harm(played):
    return {key: played["owner"][key] for key in UNHARMED}


def apart(played):
    return math.dist(played.rehearsal.report.position, played.rehearsal.owner.motion.position)


def test_monsters_heed_the_owner_only_while_the_order_stands():
    scene = "msg Bot pause\ntp Bot 0 64 45\nsummon zombie 3 64 0\n"
    assert night(f"{scene}#wait 4")["owner"] == {"exposed_ticks": 0, **UNHARMED}
    idle_guard = f"msg Bot guard me\n{scene}"
    assert night(f"{idle_guard}#wait 12")["owner"]["deaths"] == 1
    called_off = night(f"{idle_guard}#wait 3\nmsg Bot stop guarding me\n#wait 9")["owner"]
    assert called_off["deaths"] == 0 and called_off["damage"] > 0


@pytest.mark.parametrize("lag", [(0, 0), (2, 1)])
def test_it_meets_zombies_from_both_sides_before_they_reach_the_owner(lag):
    summons = "summon zombie 14 64 0\nsummon zombie -16 64 2"
    played = night(f"{SWORD}msg Bot guard me\n#wait 1\n{summons}\n#wait 18", lag=lag)
    assert (played["killed"], harm(played)) == ({"zombie": 2}, UNHARMED)
    assert played["orders"][0]["outcome"] == "done" and apart(played) < 5


def test_it_follows_an_owner_who_walks_and_fights_on_the_way():
    def stroll(bot):
        if bot.owner.exposed_ticks == 20:
            bot.owner.walk_to((44.5, 64, 0.5))

    played = night(f"{SWORD}summon zombie 30 64 6\nmsg Bot 保护我\n#wait 23", each_tick=stroll)
    assert played["killed"] == {"zombie": 1} and apart(played) < 5
    assert played["owner"]["blows_from_bot"] == 0 and played["owner"]["damage"] <= 3


def test_no_sweep_touches_the_owner_or_their_animals():
    crowd = "summon zombie 1.5 64 0.5\nsummon cow 2 64 1.5 {NoAI:1b}\nsummon cat 1 64 -1 {NoAI:1b}"
    played = night(f"{SWORD}tp Bot -1 64 1\nmsg Bot guard me\n#wait 1\n{crowd}\n#wait 15")
    assert played["killed"] == {"zombie": 1}
    assert set(played.rehearsal.report.attacks) == {"zombie"}


@pytest.mark.parametrize("lag", [(0, 0), (3, 2)])
@pytest.mark.parametrize(("ground", "killed"), [("dirt", {"zombie": 1}), ("farmland", {})])
def test_among_animals_it_strikes_from_a_jump_but_not_over_farmland(ground, killed, lag):
    crowd = "summon zombie 6 64 0 {NoAI:1b}\nsummon cow 6 64 1 {NoAI:1b}"
    scene = f"gamerule randomTickSpeed 0\nfill 1 63 -3 9 63 3 {ground}\n{SWORD}"
    played = night(f"{scene}msg Bot guard me\n#wait 1\n{crowd}\n#wait 6", lag=lag)
    assert (played["killed"], played["changes"]) == (killed, [])
    assert set(played.rehearsal.report.attacks) == {"zombie"}


def test_it_does_not_creep_behind_its_shield_while_a_zombie_gets_to_the_owner():
    scene = "item replace entity Bot weapon.offhand with shield\nmsg Bot guard me\n#wait 1\n"
    foes = "summon skeleton -26 64 0 {NoAI:1b}\nsummon zombie 8 64 0"
    played = night(f"{SWORD}{scene}tp Bot -16 64 0\n{foes}\n#wait 7")
    assert "zombie" in played.rehearsal.report.attacks and played["owner"]["damage"] <= 3


def test_it_digs_out_of_a_hole_beside_the_owner_when_a_zombie_comes():
    scene = "msg Bot guard me\n#wait 1\nfill -7 62 0 -7 63 0 air\ntp Bot -7 62 0\n"
    played = night(f"{SWORD}{scene}summon zombie 20 64 0\n#wait 20")
    assert played["killed"] == {"zombie": 1} and played["owner"]["deaths"] == 0


def test_no_trail_of_monsters_leads_it_far_from_its_post():
    trail = "".join(f"summon skeleton {x} 64 0\n" for x in range(12, 70, 11))
    furthest = []

    def note(bot):
        furthest.append(bot.report.position[0])

    scene = f"{SWORD}effect give Bot resistance 99 4\nmsg Bot guard this place\n#wait 1\n"
    played = night(f"{scene}tp Owner -40 64 0\n{trail}#wait 25", each_tick=note)
    assert played["killed"] and max(furthest) < 16 * 2


@pytest.mark.parametrize(("order", "told"), [("guard me", "(zombie)"), ("保护我", "（僵尸）")])
def test_the_owner_is_told_once_where_they_died(order, told):
    scene = f"msg Bot {order}\nmsg Bot pause\ntp Bot 0 64 40\nsummon zombie 2 64 0\n#wait 12"
    played = night(scene)
    assert played["owner"]["deaths"] == played.said.count(told) == 1


def test_no_arrow_is_shot_past_the_owner():
    kit = "give Bot bow\ngive Bot arrow 32\ntp Bot -3 64 0\nmsg Bot guard me\n#wait 1"
    played = night(f"{SWORD}{kit}\nsummon creeper 13 64 0\n#wait 20")
    assert (played["killed"], harm(played)) == ({"creeper": 1}, UNHARMED)


@pytest.mark.parametrize("kit", [SWORD, ""])
def test_a_creeper_that_is_after_the_owner_is_kept_off_them(kit):
    scene = "tp Bot -2 64 0\nmsg Bot guard me\n#wait 1\nsummon creeper 11 64 0"
    played = night(f"{kit}{scene}\n#wait 30")
    assert harm(played) == UNHARMED and played.rehearsal.sandbox.mobs() == []


def test_it_warns_of_a_monster_that_has_a_name_and_leaves_it():
    played = night(f'{SWORD}msg Bot guard me\nsummon zombie 9 64 0 {{CustomName:"Bob"}}\n#wait 4')
    assert played.said.count("Look out for the zombie") == 1
    assert played.rehearsal.report.attacks == []


def test_it_makes_a_sword_when_there_is_time():
    played = night("give Bot oak_log 3\nmsg Bot guard me\n#wait 15", time="dusk")
    assert played["inventory"]["wooden_sword"] == 1 and "wooden sword" in played.said


def test_a_rescue_breaks_into_an_order_which_then_goes_on():
    played = night(f"{SWORD}msg Bot go to 60 64 0\n#wait 3\nsummon zombie -4 64 0\nmsg Bot 救我")
    assert [order["outcome"] for order in played["orders"]] == ["done", "done"]
    assert played["killed"] == {"zombie": 1} and played["owner"]["deaths"] == 0
    assert played.rehearsal.report.position[0] > 58


def test_a_rescue_that_finds_no_danger_says_so():
    assert "see nothing attacking you" in night("tp Owner 9 64 0\nmsg Bot help, I'm dying").said


def test_a_guard_leaves_another_order_for_an_attack_on_the_owner():
    orders = "msg Bot guard me\n#wait 1\nmsg Bot go to 70 64 0\n#wait 2"
    played = night(f"{SWORD}{orders}\nsummon zombie -9 64 0\n#wait")
    assert [order["outcome"] for order in played["orders"]] == ["done", "done"]
    assert played["killed"] == {"zombie": 1} and played["owner"]["deaths"] == 0


HOUSE = """fill -3 64 -3 3 67 3 oak_planks hollow
fill -2 64 -2 2 64 2 air
setblock 3 64 0 oak_door[facing=west,half=lower]
setblock 3 65 0 oak_door[facing=west,half=upper]
"""


def test_it_goes_out_to_clear_the_base_and_shuts_the_door():
    summons = "summon zombie -12 64 5\nsummon zombie 40 64 40 {NoAI:1b}"
    played = night(f"{HOUSE}{SWORD}msg Bot protect the base\n#wait 1\n{summons}\n#wait 30")
    assert (played["killed"], played["changes"], harm(played)) == ({"zombie": 1}, [], UNHARMED)
    assert played.rehearsal.agent.actor.landmarks.zones == {}


def test_it_leads_a_creeper_away_from_the_house():
    scene = f"{HOUSE}{SWORD}msg Bot guard this place\n#wait 1\nsummon creeper -6 64 0"
    played = night(f"{scene}\n#wait 45")
    terrain = played.rehearsal.sandbox.terrain
    assert played.rehearsal.sandbox.mobs() == [] and harm(played) == UNHARMED
    assert {terrain.name((-3, y, z)) for y in range(64, 68) for z in range(-3, 4)} == {"oak_planks"}


def test_it_leaves_a_zombie_villager_that_is_kept_in_a_cell():
    cell = "fill 7 64 -1 9 64 1 oak_fence\nsetblock 8 64 0 air\nsummon zombie_villager 8 64 0"
    played = night(f"{SWORD}{cell}\nmsg Bot protect the base\n#wait 6")
    assert played.rehearsal.report.attacks == [] and apart(played) < 2


def test_a_new_watch_replaces_the_last_and_says_so():
    played = night("msg Bot guard me\nmsg Bot protect the base\ntp Owner 14 64 0\n#wait 5")
    assert "only one watch" in played.said and apart(played) > 10
