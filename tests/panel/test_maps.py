"""The maps, read back pixel by pixel."""

import random
from io import BytesIO

import pytest
from PIL import Image

from aiplayer.maps import render
from aiplayer.maps.colours import block_colours
from aiplayer.releases import game_data
from aiplayer.skills.tuning import Sight
from aiplayer_protocol.versions import by_name
from tests.support.rehearsals import DrawnRehearsal

YELLOW, RED, BLUE, WHITE = (255, 216, 74), (255, 90, 82), (63, 169, 255), (255, 255, 255)
# The rock that the game grows each ore in.
HOSTS = {
    "diamond_ore": ("stone", "granite", "diorite", "andesite"),
    "raw_copper_block": ("granite",),
    "deepslate_gold_ore": ("deepslate", "tuff"),
    "raw_iron_block": ("tuff",),
    "nether_quartz_ore": ("netherrack",),
    "ancient_debris": ("netherrack", "basalt", "blackstone"),
}


def picture(png):
    return Image.open(BytesIO(png))


def colours(png, box=None):
    return {colour for _, colour in picture(png).crop(box).getcolors(1 << 20)}


def test_from_above_north_is_up_and_east_is_right():
    bot = DrawnRehearsal(margin=24)
    bot.put((0, 70, -10), "oak_leaves[persistent=true]")
    bot.put((12, 63, 0), "water")
    bot.run(3)
    image = picture(render.above(bot.agent.actor, None))
    assert image.size == (768, 512)
    red, green, blue = image.getpixel((388, 260 - 10 * 8))
    assert green > 1.5 * max(red, blue)
    red, green, blue = image.getpixel((388 + 12 * 8, 260))
    assert blue > 1.5 * max(red, green)
    assert image.getpixel((388, 260)) == WHITE
    assert max(image.getpixel((760, 500))) < 40  # not loaded


def test_a_cut_shows_a_tunnel_that_is_hidden_from_above():
    bot = DrawnRehearsal(margin=16)
    for x in range(9):
        bot.put((x, 40, 0), "air")
        bot.put((x, 41, 0), "air")
    bot.teleport((0.5, 40, 0.5))
    for draw, scale, contrast in ((render.cut, 16, True), (render.above, 8, False)):
        image = picture(draw(bot.agent.actor, None))
        tunnel, rock = (sum(image.getpixel((388 + 6 * scale, 260 + z * scale))) for z in (0, 3))
        assert (tunnel > 2 * rock) is contrast


@pytest.mark.parametrize("draw", [render.above, render.cut])
def test_route_target_and_owner_are_marked_while_it_walks(draw):
    bot = DrawnRehearsal(margin=32)
    for y in (64, 65, 66):
        bot.put((22, y, 0), "oak_log")
    bot.put((22, 67, 0), "oak_leaves[distance=1]")
    bot.whisper("get 1 oak log")
    actor = bot.agent.actor
    bot.until(lambda: actor.feet[0] >= 6 and actor.route)
    png = draw(actor, bot.agent.task)
    west, east = colours(png, (0, 0, 370, 512)), colours(png, (410, 0, 768, 512))
    assert BLUE in west - east and {YELLOW, RED} <= east - west
    bot.ask("stop")
    assert not {YELLOW, RED, BLUE} & colours(draw(actor, None))
    assert BLUE in colours(draw(actor, None, ["Owner"]))


def test_a_target_off_the_map_is_marked_at_its_edge():
    actor = DrawnRehearsal(margin=8).agent.actor
    actor.target = (0, 64, 5000)
    assert RED in colours(render.cut(actor, None), (360, 480, 410, 512))


@pytest.mark.parametrize("draw", [render.above, render.cut])
def test_unseen_ore_changes_no_pixel_under_visible_sight(draw):
    actor, chance = DrawnRehearsal(margin=16, sight=Sight.VISIBLE).agent.actor, random.Random(8)
    state = actor.data.blocks.state
    veins = {}
    for _ in range(60):
        x, z, ore = chance.randrange(3, 14), chance.randrange(-12, 12), chance.choice(list(HOSTS))
        for y in (63, 64, 65):
            actor.terrain.set(x, y, z, state(chance.choice(HOSTS[ore])))
        veins[x, z] = (x, chance.choice((63, 64, 65)), z), ore
    bare = draw(actor, None)
    for pos, ore in veins.values():
        actor.terrain.set(*pos, state(ore))
    assert draw(actor, None) == bare

    actor.dimension.sightings.ores.add(next(pos for pos, _ in veins.values() if pos[1] == 65))
    one_seen = draw(actor, None)
    actor.tuning.sight = Sight.SCAN
    assert len({bare, one_seen, draw(actor, None)}) == 3


@pytest.mark.parametrize("version", ["1.18.2", "26.2"])
def test_no_ore_of_a_version_survives_hiding(version):
    data = game_data(by_name(version))
    left = {data.blocks.name(state) for state in set(block_colours(data).plain.tolist())}
    assert "chest" in left and not [name for name in left if name.endswith("_ore")]
