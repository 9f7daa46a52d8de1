"""An owner's enchanted tool is used, chosen by the goal, spared and given back."""

import pytest

from aiplayer.sandbox.server import SPOKEN
from aiplayer_world.inventory import Stack
from tests.support.belongings import keys, scene

QUARRY = "fill -24 60 -24 24 63 24 stone"
ASIDE = "tp Owner 0 64 12"  # or the owner picks up drops
ORE = "fill 4 63 -2 6 63 1 diamond_ore"


def pickaxe(enchantments, damage=0, material="diamond"):
    wear = f",damage={damage}" if damage else ""
    return f"{material}_pickaxe[enchantments={{{enchantments}}}{wear}]"


SWIFT, SILKEN, LUCKY = map(pickaxe, ("efficiency:5", "silk_touch:1", "fortune:3"))


def lending(*tools):
    return "\n".join(f"give Bot {tool}" for tool in tools)


def worn(result):
    """The enchantments or else the item of each tool that has been used."""
    stacks = result.rehearsal.sandbox.player("Bot").backpack.slots
    used = (stack for stack in stacks if stack and stack.damage)
    return {it.enchantments[0][0] if it.enchantments else it.item for it in used}


@pytest.mark.parametrize(("version", "lag"), [*zip(SPOKEN, [(0, 0), (4, 3), (0, 0)], strict=True)])
def test_efficiency_and_haste_break_stone_at_once_and_within_the_rules(version, lag):
    text = lending("iron_pickaxe", SWIFT), "effect give Bot haste 600 1", QUARRY, ASIDE
    result = scene(*text, "msg Bot get 20 cobblestone", version=version, lag=lag)
    assert (result["delivered"], result["violations"]) == ({"cobblestone": 20}, [])
    assert worn(result) == {"efficiency"}


def test_the_servers_attributes_set_the_pace():
    def ticks(speed):
        text = f"attribute Bot block_break_speed base set {speed}", lending("stone_pickaxe"), QUARRY
        result = scene(*text, "msg Bot get 5 cobblestone")
        assert (result["delivered"], result["violations"]) == ({"cobblestone": 5}, [])
        return result["orders"][0]["ticks"]

    # Stone takes that pickaxe 11.25 ticks at the usual speed: 45 at a quarter, and 6 at twice.
    assert ticks(0.25) - ticks(2) == pytest.approx(5 * (45 - 6), abs=40)


@pytest.mark.parametrize(
    ("tools", "order", "goods", "used"),
    [
        ((SILKEN, LUCKY, "iron_pickaxe"), "get 6 diamonds", {"diamond": 6}, "fortune"),
        ((SILKEN, "iron_pickaxe"), "get 3 diamonds", {"diamond": 3}, "iron_pickaxe"),
        ((SILKEN, "wooden_pickaxe"), "get 3 cobblestone", {"cobblestone": 3}, "wooden_pickaxe"),
        ((LUCKY, SILKEN), "get 3 diamond ore", {"diamond_ore": 3}, "silk_touch"),
        ((LUCKY, SILKEN), "用精准采集挖3个钻石", {"diamond_ore": 3}, "silk_touch"),
        ((LUCKY,), "get 3 diamond ore", {"diamond": 3}, "fortune"),
        ((SWIFT, SILKEN), "get 4 stone", {"stone": 4}, "silk_touch"),
        ((SILKEN,), "mine 4 stone", {"stone": 4}, "silk_touch"),
        ((SILKEN, "iron_shovel"), "get 2 grass blocks", {"grass_block": 2}, "silk_touch"),
    ],
)
def test_fortune_or_silk_touch_goes_by_the_goal(tools, order, goods, used):
    land = QUARRY.replace("24 63 24", "24 63 2"), ORE
    result = scene(lending(*tools), *land, f"msg Bot {order}", minutes=2)
    assert (result["outcome"], result["delivered"], worn(result)) == ("done", goods, {used})


def test_with_only_silk_touch_it_makes_a_pickaxe_for_cobblestone():
    result = scene(lending(SILKEN, "oak_log 3"), QUARRY, "msg Bot get 3 cobblestone", minutes=2)
    assert (result["delivered"], worn(result)) == ({"cobblestone": 3}, {"wooden_pickaxe"})
    assert result.said.count("Silk Touch gives no cobblestone") == 1


def test_silk_touch_gets_what_it_lasts_for_where_nothing_else_would():
    gift = lending(pickaxe("silk_touch:1", 1561 - 13))
    result = scene(gift, ORE, "msg Bot get 5 diamond ore", minutes=1)
    assert (result["outcome"], result["delivered"]) == ("failed", {"diamond_ore": 3})


def test_a_server_that_lets_nobody_dig_is_named_as_the_cause():
    text = "attribute Bot block_break_speed base set 0", lending(SWIFT), QUARRY
    assert "speed to zero" in scene(*text, "msg Bot get 3 cobblestone", minutes=1).said


def test_fortune_turns_all_gravel_to_flint_and_is_kept_off_gravel_that_is_wanted():
    shovel = "iron_shovel[enchantments={fortune:3}]"
    result = scene(
        lending(shovel), QUARRY.replace("stone", "gravel"), "msg Bot get 4 flint", minutes=1
    )
    assert result["delivered"] == {"flint": 4}
    result = result.then("msg Bot get 3 gravel")
    assert (result["outcome"], keys(result)[f"{shovel[:-1]},damage=4]"]) == ("done", 1)


def test_a_precious_tool_is_spared_where_a_hand_or_a_plain_one_does_as_well():
    shovel = "diamond_shovel[enchantments={unbreaking:1}]"
    result = scene(lending(SWIFT, shovel, "diamond_shovel"), "msg Bot get 6 dirt")
    assert (result["delivered"], worn(result)) == ({"dirt": 6}, {"diamond_shovel"})


@pytest.mark.parametrize("wood", [True, False])
def test_it_stops_before_the_tool_breaks_says_so_and_gives_it_back(wood):
    gifts = lending(pickaxe("efficiency:5", 1561 - 18), *["oak_log 4"] * wood)
    result = scene(gifts, QUARRY, "msg Bot get 12 cobblestone", minutes=10 if wood else 0.4)
    assert result.said.count("I have stopped using") == 1
    assert (
        result["delivered"] == {"cobblestone": 12} if wood else result["inventory"]["cobblestone"]
    )
    result = result.then("msg Bot stop\nmsg Bot give me my pickaxe back")
    assert result["delivered_stacks"] == [pickaxe("efficiency:5", 1561 - 10)]


def test_a_pickaxe_that_is_thrown_in_mid_search_is_taken_up():
    text = QUARRY, "msg Bot get 3 cobblestone", "#wait 2", lending(SWIFT)
    assert scene(*text, minutes=1)["delivered"] == {"cobblestone": 3}


def test_enchanted_armour_is_worn_and_an_enchanted_sword_wielded():
    gifts = lending(
        "iron_helmet[enchantments={protection:2}]", "iron_sword[enchantments={smite:1}]"
    )
    result = scene(gifts, "summon cow 3 64 0", "#wait 1", "msg Bot kill a cow")
    assert (result["worn"], result["killed"], worn(result)) == (
        ["iron_helmet"],
        {"cow": 1},
        {"smite"},
    )


def test_the_sharper_sword_and_the_better_protection_are_chosen():
    helmets = "iron_helmet", "golden_helmet[enchantments={protection:3}]"
    gifts = lending("stone_sword", "wooden_sword[enchantments={sharpness:3}]", *helmets)
    result = scene(gifts, "summon chicken 3 64 0", "#wait 2", "msg Bot kill a chicken")
    assert (result["worn"], worn(result)) == (["golden_helmet"], {"sharpness"})


def test_a_precious_pickaxe_is_not_for_killing_cows():
    result = scene(lending(SWIFT), "summon cow 3 64 0", "msg Bot kill a cow")
    assert (result["killed"], worn(result)) == ({"cow": 1}, set())


def test_it_says_so_when_it_will_not_use_what_it_is_thrown():
    result = scene("tp Owner 0 64 2 facing 0 65 0", "#wait 1")
    hammer = Stack("iron_pickaxe", 1, enchantments=(("channeling", 1),))
    result.rehearsal.sandbox.level.drops.throw(result.rehearsal.owner, hammer)
    assert result.then("#wait 6").said.count("safe but unused") == 1


def test_an_order_for_a_tool_that_it_lacks_is_refused():
    result = scene(lending(LUCKY), "msg Bot get 3 diamond ore with silk touch")
    assert (result["outcome"], "no silk touch tool" in result.said) == ("failed", True)


BOOK = "enchanted_book[stored_enchantments={%s}]"
MENDING, SHARP = BOOK % "mending:1", BOOK % "sharpness:2"


@pytest.mark.parametrize(
    ("words", "returned"),
    [
        ("return the mending book", [MENDING]),
        ("把经验修补的书还给我", [MENDING]),
        ("give me my fortune pick back", [LUCKY]),
        ("把镐还给我", [LUCKY, SILKEN]),
        ("give me back my tools", [LUCKY, SILKEN]),
        ("return what I lent you", [LUCKY, SILKEN, MENDING, SHARP]),
        ("give me the efficiency pickaxe", []),
    ],
)
def test_what_is_asked_back_is_told_by_its_enchantment(words, returned):
    result = scene(lending(SHARP, SILKEN, LUCKY, MENDING, "coal 3"), f"msg Bot {words}")
    assert sorted(result["delivered_stacks"]) == sorted(returned)
    assert (result["outcome"], result["inventory"]["coal"]) == ("done" if returned else "failed", 3)


def test_my_pickaxe_is_the_enchanted_one_and_not_its_own_of_that_kind():
    lent = pickaxe("unbreaking:2", material="wooden")
    own = "give Bot oak_log 3", "msg Bot make yourself a wooden pickaxe", "#wait"
    result = scene(*own, lending(lent), "msg Bot give me my pickaxe back")
    assert (result["delivered_stacks"], keys(result)["wooden_pickaxe"]) == ([lent], 1)
