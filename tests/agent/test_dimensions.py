"""The bot says which dimension it is in, and when its owner has left this one."""

import pytest

from tests.support.portals import change_dimension
from tests.support.scenarios import play

PORTAL = "fill 8 63 -1 8 67 2 obsidian\nfill 8 64 0 8 66 1 nether_portal[axis=z]\n"


def test_carried_into_the_nether_it_says_so_and_names_it_when_asked():
    rehearsal = play("msg Bot status", None, view_distance=2).rehearsal
    rehearsal.owner.move_to((900.5, 64, 0.5))
    rehearsal.ask("stop")
    assert rehearsal.ask("where are you") == "I am at 0 64 0 in the Overworld."
    rehearsal.owner.move_to((0.5, 64, 0.5))
    change_dimension(rehearsal)
    rehearsal.let_it_speak()
    assert rehearsal.owner.heard[-1] == "I am in the Nether now, at 0 64 0."
    assert "in the Nether" in rehearsal.ask("status")
    assert "下界" in rehearsal.ask("你在哪")


@pytest.mark.parametrize("listed", [True, False])
def test_an_owner_who_goes_through_a_portal_is_told_and_waited_for(listed):
    text = PORTAL + "msg Bot follow me\n#wait 2\ntp Owner 8 64 0\n#wait 4"
    rehearsal = play(text, None, view_distance=2).rehearsal
    rehearsal.until(lambda: rehearsal.owner.dimension == "the_nether")
    if not listed:  # as on Pumpkin
        rehearsal.run(3)
        del rehearsal.client.world.players[rehearsal.owner.uuid]
    rehearsal.run(600)
    assert " ".join(rehearsal.owner.heard).count("I last saw you in a portal") == 1
    assert 3 < rehearsal.report.position[0] < 8
    if listed:
        assert rehearsal.ask("status").startswith("I do not see you")
    rehearsal.client.world.players[rehearsal.owner.uuid] = "Owner"
    rehearsal.owner.move_to((-12.5, 64, 0.5), "overworld")
    rehearsal.until(lambda: rehearsal.report.position[0] < -8, 300)
