"""What the owner asks for, and a model that knows the orders which the parser does not."""

from itertools import cycle
from typing import NamedTuple

from aiplayer.planning.goals import ItemGoal
from tests.support.model_service import HANG, Raw, plan, talk


class Errand(NamedTuple):
    words: str
    goal: ItemGoal | None = None
    gainer: str = "owner"  # or "chest"
    reply: dict | None = None  # the model's
    outage: bool = False


_OPEN = (
    Errand("get ready for a caving trip", ItemGoal("torch", 8), reply=plan(torch=8)),
    Errand("I fancy doing some gardening later", ItemGoal("stone_hoe", 1), reply=plan(stone_hoe=1)),
    Errand("do you reckon an iron pickaxe is worth the bother", reply=talk("It is.")),
)
ERRANDS = (
    Errand("make me a stone axe", ItemGoal("stone_axe", 1)),
    Errand("make me an iron pickaxe", ItemGoal("iron_pickaxe", 1)),
    Errand("帮我挖两块金锭", ItemGoal("gold_ingot", 2)),
    Errand("get me a diamond", ItemGoal("diamond", 1)),
    Errand("get 8 torches", ItemGoal("torch", 8)),
    Errand("get 2 cooked porkchops", ItemGoal("cooked_porkchop", 2)),
    Errand("get 2 white wool", ItemGoal("white_wool", 2)),
    Errand("take 2 emeralds from the chest", ItemGoal("emerald", 2)),
    Errand("get 16 cobblestone and put it in the chest", ItemGoal("cobblestone", 16), "chest"),
    Errand("get 4 coal and put it in the chest", ItemGoal("coal", 4), "chest"),
    Errand("recall"),
    Errand("follow"),
    Errand("build a house"),
    *_OPEN,
    *(errand._replace(outage=True) for errand in _OPEN[:2]),
)
_OUTAGES = (Raw(503), HANG, Raw(429), Raw(body="<html>", content_type="text/html"))


class Model:
    """Gives the mock service its replies."""

    def __init__(self):
        self.answered = self.failed = 0
        self._outages = cycle(_OUTAGES)
        self._outage = self._reply = None

    def expect(self, errand):
        self._outage = next(self._outages) if errand.outage else None
        self._reply = errand.reply

    def __call__(self, prompt):
        if self._outage:
            self.failed += 1
            return self._outage
        self.answered += 1
        return {"advice": "continue"} if "Trouble: " in prompt else self._reply


def deck(chance, cards):
    """Shuffled again each time through, so that every card turns up in every part of the night."""
    while True:
        yield from chance.sample(cards, len(cards))
