"""No chase goes on for long in silence."""

from tests.support.scenarios import play


def test_sheep_that_always_get_away_are_given_up_with_a_word():
    flock = "".join(f"summon sheep {x} 64 40\n" for x in range(0, 24, 3))

    def keep_away(rehearsal):
        here = rehearsal.report.position
        for number, sheep in enumerate(rehearsal.sandbox.mobs()):
            if sheep.position[2] - here[2] < 12:
                sheep.position = 3.0 * number, 64.0, here[2] + 30

    options = {"minutes": 6, "view_distance": 3, "each_tick": keep_away}
    played = play(flock + "msg Bot get 1 mutton", None, **options)
    assert played["outcome"] == "failed" and "sheep" in played["message"]
    assert played["ticks"] < 3 * 1200
