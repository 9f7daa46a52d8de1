"""A monster that neither side can get at does not hold up the work."""

from tests.support.scenarios import play


def test_a_creeper_that_waits_at_the_foot_of_a_cliff_is_gone_round():
    scene = """
        fill -9 64 -20 0 66 20 stone
        tp Bot 0 67 0
        tp Owner -8 67 0
        give Bot stone_sword
        summon creeper 2.3 64 0.5 {NoAI:1b}
        msg Bot go to 14 64 0
    """
    played = play(scene, None, difficulty="normal", monsters=False, minutes=1, view_distance=3)
    assert (played["outcome"], played.rehearsal.report.damage) == ("done", 0)
