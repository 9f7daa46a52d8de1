"""An order that is measured by what goes in: "turn the logs into planks", "把小麦都做成面包"."""

import math
import re
from dataclasses import replace

from aiplayer.planning.goals import MAX_COUNT, ItemGoal, members, yield_of
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.words.manners import cores_of

_ITS = "(?:all )?(?:of )?(?:(?:the|your|my|our|those|these|that|this) )?"
_SHAPES = (
    f"(?:turn|convert|craft|make|compress) {_ITS}(?P<source>.+) (?:into"
    "|in to|to) (?P<product>\\D+)",
    "(?:make|craft)(?: me)? (?P<product>\\D+) (?:out of|from|with) (?=all"
    f"|the|your|my|th[oe]se){_ITS}(?P<source>.+)",
    "把(?:[你我]的|所有的?|[这那]些|身上的)*(?P<source>.+?)(?:都|全部?)*(?:做|合成?|分解|拆|变|换|搓|压|弄)成(?P<product>\\D+)",
)
_ENOUGH = (
    "(?:(?:i |we )?need|(?:get|bring|grab|fetch|give)(?: me)?) enough (?P<source>.+?)"
    " (?:for|to (?:make|craft)) (?P<product>.+)",
    "[弄搞拿来]点?够做(?P<product>.+)的(?P<source>.+)",
)


def conversion(text: str, reader: Reader) -> Intent | None:
    """With no amount it is for all that there is, and its goal is what one batch makes."""
    core = cores_of(text)[-1]
    if needs := next(filter(None, (re.fullmatch(shape, core) for shape in _ENOUGH)), None):
        return _enough(needs["source"], needs["product"], reader)
    if not (found := next(filter(None, (re.fullmatch(shape, core) for shape in _SHAPES)), None)):
        return None
    source = reader.things(found["source"])
    material = re.sub("锭$| ingots?$", "", found["source"])
    blocks = "块" if found["product"] == "blocks" and not material.isascii() else found["product"]
    products = (found["product"], f"{material} {blocks}")  # "iron into blocks"
    for order in (reader.things(words) for words in products):
        if len(source.goals) != 1 or len(order.goals) != 1:
            continue
        (stock,), product = source.goals, order.goals[0].item
        if batch := yield_of(reader.data, stock.item, product):
            takes, gives = batch
            count = stock.count // takes * gives if source.counted else gives
            made = replace(order, goals=(ItemGoal(product, count),), new={product: "craft"})
            made = replace(made, counted=True, made_of=None if source.counted else stock.item)
            return made if count else None
    return None


def _enough(source: str, product: str, reader: Reader) -> Intent | None:
    """As much of an ingredient as the recipe takes: "enough wool for a bed"."""
    order, made = reader.things(source), reader.things(product)
    if len(order.goals) != 1 or len(made.goals) != 1:
        return None
    (stock,), (goal,) = order.goals, made.goals
    kinds = members(reader.data, stock.item)
    for item in sorted(members(reader.data, goal.item)):
        for recipe in reader.data.recipes_for(item):
            takes = sum(bool(slot and slot & kinds) for slot in recipe.ingredients)
            if takes:
                count = takes * math.ceil(goal.count / recipe.count)
                enough = replace(order, goals=(ItemGoal(stock.item, count),), counted=True)
                return enough if count <= MAX_COUNT else None
    return None
