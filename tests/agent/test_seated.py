"""A bot that the server keeps in its seat."""

from aiplayer_world.ticks import MINUTE
from tests.support.scripted import BOT_ID, Scripted


def test_a_walk_that_the_server_does_not_let_it_make_fails_and_it_says_why(minds):
    server, mind = Scripted(), minds()
    mind.commands.attach(server.client)
    server.join()
    for x, z in ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)):
        server.chunk(x, z)
    server.spawn(9, "minecart", (8.5, 64.0, 8.5))
    server.send("set_passengers", entityId=9, passengers=[BOT_ID])
    mind.agent.tick()
    task = mind.commands.order("go to 20 64 8", "Owner")
    while not task.outcome and task.ticks < 5 * MINUTE:
        mind.agent.tick()
    assert (task.outcome, mind.agent.actor.feet) == ("failed", (8, 64, 8))
    assert sum("does not let me get off" in line for line in server.commands()) == 1
