"""A scripted client among mobs."""

from tests.support.practice import Practice

BED = {"f": "red_bed[part=foot,facing=east]", "h": "red_bed[part=head,facing=east]"}
BESIDE = (2.5, 64, 0.5)


def arena(layers="", legend=None, **options):
    """Midnight on normal, with no mobs but those summoned, and too hungry to heal."""
    options = {"difficulty": "normal", "monsters": False, "animals": False, **options}
    practice = Practice(layers, legend, **options)
    practice.sandbox.set_time(18000)
    practice.sandbox.set_vitals("Bot", food=17, saturation=0)
    return practice


def wait(practice, ticks):
    """Only the server's ticks, which are cheap. Stay under 600, when the keep-alive is due."""
    practice.run(ticks, silent=True)


def aim_at(practice, mob):
    x, y, z = mob.position
    practice.body.look_at((x, y + mob.height / 2, z))


def strike(practice, mob):
    aim_at(practice, mob)
    practice.body.attack(mob.id)
    practice.body.swing()
    practice.run()


def meet(practice, kind, position=BESIDE, **traits):
    """Summons a mob, and waits until the client sees it."""
    mob = practice.sandbox.summon(kind, position, **traits)
    practice.until(lambda: mob.id in practice.world.entities)
    return mob
