"""ViaVersion: the marks that it leaves on items, and a status that echoes the client."""

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.client.net.status import Advertised, choose_version
from aiplayer.sandbox.plugins.plugin import Plugin
from aiplayer.sandbox.plugins.via import Via
from aiplayer.skills.failure import Reason
from aiplayer_protocol.nbt import Short
from aiplayer_protocol.versions import VERSIONS
from tests.net.test_session import Trial
from tests.support.plugins import sandbox_with, serving
from tests.support.processes import aiplayer
from tests.support.rehearsals import TREE, DrawnRehearsal
from tests.support.scripted import Scripted

MARK = {"VV|Protocol1_20_3To1_20_5": True}
HASHES = {"VV|custom_data": True, "VV|original_hashes": {"id": 900}}
EFFICIENCY = [{"id": "minecraft:efficiency", "lvl": Short(5)}]


@pytest.mark.parametrize("version", ["1.20.6", "1.21.4", "26.2"])
@pytest.mark.parametrize(
    ("components", "custom"),
    [
        ({"custom_data": {"Damage": 0, **MARK}}, False),
        ({"custom_data": {"Damage": 9, "RepairCost": 1, **MARK}, "damage": 9}, False),
        ({"custom_data": {"Enchantments": EFFICIENCY, **MARK}}, False),
        ({"custom_data": HASHES}, False),
        ({"custom_data": {"VV|Protocol1_20_5To1_21|rarity": True}, "rarity": "common"}, False),
        ({"custom_data": MARK, "rarity": "epic"}, True),
        ({"custom_data": {"Damage": 0, **MARK}, "custom_name": "Old Faithful"}, True),
        ({"custom_data": {"PublicBukkitValues": {"shop:id": 1}, **MARK}}, True),
        ({"custom_data": {"VB|Protocol26_3To26_2|id": 5, **HASHES}}, True),  # a stand-in item
        ({"custom_data": {"Damage": 0}}, True),
    ],
)
def test_only_vias_own_data_leaves_an_item_plain(version, components, custom):
    server = Scripted(version).join()
    server.fill({36: server.slot("iron_pickaxe", components=components)})
    assert server.world.inventory.player.slots[36].plain is not custom


def test_the_sandbox_marks_what_has_nbt_and_nothing_else():
    run = DrawnRehearsal(plugins=[Via()])
    sent = []
    run.client._handlers["set_slot"].append(lambda fields: sent.append(fields["item"]))
    run.sandbox.give("Bot", {"iron_pickaxe": 1, "dirt": 1})
    run.run(2)
    marked = [{"type": "custom_data", "data": {"Damage": 0, **MARK}}]
    assert [item["components"] for item in sent] == [marked, []]


def test_behind_via_one_wooden_pickaxe_is_made_and_used():
    run = DrawnRehearsal(*TREE, plugins=[Via()])
    assert run.deliver("make me a stone pickaxe") == {"stone_pickaxe": 1}
    assert run.report.inventory["wooden_pickaxe"] == 1


def test_behind_via_a_given_pickaxe_is_used():
    run = DrawnRehearsal(plugins=[Via()], give={"iron_pickaxe": 1})
    assert run.deliver("get 2 cobblestone") == {"cobblestone": 2}


class Stamps(Plugin):
    """Gives every tool data of its own, as an item plugin may, and any item of this id too."""

    def __init__(self, also=None):
        super().__init__()
        self.also = also

    def outgoing(self, name, fields):
        for item in [*fields.get("items", ()), fields.get("item", {})]:
            if item.get("nbtData") or item.get("itemId", -1) == self.also:
                item["components"].append({"type": "custom_data", "data": {"made_by": "Bot"}})
                item["addedComponentCount"] += 1
        return fields


def test_a_tool_that_it_made_is_its_own_though_the_server_marks_it():
    run = DrawnRehearsal(plugins=[Stamps()], give={"oak_log": 30})
    assert run.deliver("make me a stone pickaxe") == {"stone_pickaxe": 1}
    assert run.report.inventory["wooden_pickaxe"] == 1


def test_when_a_crafted_ingredient_does_not_count_no_more_is_made():
    sticks = Stamps(also=Scripted().data.items.by_name["stick"].id)
    run = DrawnRehearsal(plugins=[sticks], give={"oak_log": 30})
    task = run.order("make me a wooden pickaxe")
    assert (task.last_failure.reason, run.report.inventory["stick"]) == (Reason.MARKED, 4)
    assert "marks the sticks" in task.message


def test_a_marked_thing_that_was_ordered_is_delivered():
    run = DrawnRehearsal(plugins=[Stamps()], give={"oak_log": 30})
    assert run.deliver("make me 2 wooden pickaxes") == {"wooden_pickaxe": 2}


@pytest.mark.parametrize(
    ("name", "spoken"),
    [
        ("Paper 1.20.1", "1.20.1"),
        ("§aPurpur §f1.20.4", "1.20.4"),
        ("1.21", "1.21.1"),
        ("Folia 26.1.2", "26.1"),
        ("Paper 26.2", "26.2"),
        ("Paper 1.16.5", "26.2"),
        ("Paper 26.3", "26.2"),
        ("Velocity 1.7.2-26.2", "26.2"),
        ("Velocity 3.4.0", "26.2"),
        ("BungeeCord 1.8.x-1.21.x", "26.2"),
        ("Requires MC 1.8 / 1.21", "26.2"),
        ("MyCraft 1.20+", "26.2"),
        ("MyCraft 1.21.x", "26.2"),
    ],
)
def test_when_our_number_is_echoed_the_one_release_that_is_named_is_spoken(name, spoken):
    assert choose_version(Advertised(name=name, protocol=776), VERSIONS).version.name == spoken


def test_a_number_that_is_no_echo_outweighs_the_name():
    advertised = Advertised(name="MyCraft 1.20", protocol=769)
    assert choose_version(advertised, VERSIONS).version.name == "1.21.4"


def test_a_name_that_misleads_costs_one_try():
    trial = Trial(None)
    trial.answer().tell_status("MyCraft 1.20", 776)
    trial.answer("1.20.1").kick("Your version is not supported.")
    trial.seconds_until_call()
    trial.answer("26.2").join()
    assert (trial.joined, trial.session.client.version.name) == ([None], "26.2")


@ensureDeferred
async def test_join_speaks_the_release_of_a_server_that_echoes(tmp_path):
    with (
        serving(sandbox_with(Via(), version="1.20.1")) as address,
        aiplayer("join", address, folder=tmp_path) as bot,
    ):
        assert (await bot.says(r"^Joined .*\(Minecraft (.*)\)"))[1] == "1.20.1"
    assert "trying again" not in "".join(bot.err)
