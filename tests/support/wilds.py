"""The whole bot on Normal at night, with no mobs but those that a test summons."""

import math

from aiplayer.runners.lockstep_session import BOT
from tests.support.rehearsals import DrawnRehearsal


class Wilds(DrawnRehearsal):
    """The bot stands at 0, 64, 0. Its owner has logged off, unless `owner` is true."""

    def __init__(self, blocks=None, *, owner=False, margin=56, **options):
        rules = {"difficulty": "normal", "time": "night", "monsters": False, "animals": False}
        super().__init__(margin=margin, **rules | options)
        for pos, block in (blocks or {}).items():
            self.sandbox.level.load_around(pos)
            self.put(pos, block)
        self.run(1 + 2 * sum(self._lag))
        self.reflexes = []
        self.agent.on_event.append(self._heard)
        if not owner:
            self.owner.leave()

    @property
    def player(self):
        return self.sandbox.player(BOT)

    @property
    def harm(self):
        """Whatever went wrong, by the sandbox's count."""
        counts = ("violations", "damage", "deaths")
        return {name: getattr(self.report, name) for name in counts if getattr(self.report, name)}

    def summon(self, kind, x, z, y=64, **traits):
        return self.sandbox.summon(kind, (x + 0.5, y, z + 0.5), **traits)

    def set_vitals(self, **vitals):
        self.sandbox.set_vitals(BOT, **{"saturation": 0, **vitals})
        self.run(2)

    def gap(self, mob):
        return math.dist(mob.position, self.report.position)

    def _heard(self, event):
        if event.kind == "reflex":
            self.reflexes.append(event.facts["name"])
