"""The manifest: every action that a plan may hold. What is not here, the bot cannot be told to do.

The docstrings are what a model or an MCP client reads about each action.
"""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from aiplayer.planning.goals import MAX_COUNT, MAX_ID_LENGTH, ItemGoal

MOST_KILLS = 32
LONGEST_NAME = 32  # of a place
HOUSE_SIDES = range(5, 8)
ANY_MONSTER = "monster"  # as the mob of an attack
BORDER, HIGHEST = 30_000_000, 2031  # of any world

Id = Annotated[str, Field(min_length=1, max_length=MAX_ID_LENGTH)]
Count = Annotated[int, Field(ge=1, le=MAX_COUNT)]
Coordinate = Annotated[int, Field(gt=-BORDER, lt=BORDER)]
Height = Annotated[int, Field(ge=-HIGHEST - 1, le=HIGHEST)]


class _Action(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Getting(_Action):
    """Ends with `count` of `item` in the backpack. What is there already counts."""

    item: Id
    count: Count = 1

    @property
    def goal(self) -> ItemGoal:
        return ItemGoal(self.item, self.count)


class MakeItem(Getting):
    """Get any item, with all the gathering, hunting, crafting and smelting that it takes."""

    action: Literal["make_item"] = "make_item"


class GatherTree(Getting):
    """Fell wild trees for logs."""

    action: Literal["gather_tree"] = "gather_tree"
    item: Id = "#logs"


class GatherStone(Getting):
    """Dig natural stone."""

    action: Literal["gather_stone"] = "gather_stone"
    item: Id = "cobblestone"


class CraftInventory(Getting):
    """Craft an item that fits the 2x2 grid."""

    action: Literal["craft_inventory"] = "craft_inventory"


class CraftStation(Getting):
    """Craft an item at a crafting table, stonecutter or smithing table."""

    action: Literal["craft_station"] = "craft_station"


class Smelt(Getting):
    """Smelt or cook. `item` is the result."""

    action: Literal["smelt"] = "smelt"


class FillWater(Getting):
    """Fill buckets with water."""

    action: Literal["fill_water"] = "fill_water"
    item: Literal["water_bucket"] = "water_bucket"


class WithdrawChest(_Action):
    """Take items out of the chests that the owner has allowed."""

    action: Literal["withdraw_chest"] = "withdraw_chest"
    item: Id
    count: Count = 1


class DepositChest(_Action):
    """Put items into an allowed chest. No count: all of that item. No item: all but tools."""

    action: Literal["deposit_chest"] = "deposit_chest"
    item: Id | None = None
    count: Count | None = None


class TakeFromOwner(_Action):
    """Go to the owner, and pick up what they throw."""

    action: Literal["take_from_owner"] = "take_from_owner"
    item: Id | None = None
    count: Count = 1


class PlaceBlock(_Action):
    """Place one block at [x, y, z], or with no position where the owner looks."""

    action: Literal["place_block"] = "place_block"
    item: Id
    at: tuple[Coordinate, Height, Coordinate] | None = None


class Build(_Action):
    """Build a small wooden house near the owner, gathering what it needs."""

    action: Literal["build"] = "build"
    size: Annotated[int, Field(ge=HOUSE_SIDES[0], le=HOUSE_SIDES[-1])] = HOUSE_SIDES[0]


class Attack(_Action):
    """Kill mobs of one kind, or with "monster" of any hostile kind."""

    action: Literal["attack"] = "attack"
    mob: Id
    count: Annotated[int, Field(ge=1, le=MOST_KILLS)] = 1


class MoveNear(_Action):
    """Walk to a named place, or to [x, y, z], where y may be null."""

    action: Literal["move_near"] = "move_near"
    at: tuple[Coordinate, Height | None, Coordinate] | None = None
    place: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)] | None = None


class Sleep(_Action):
    """Sleep in a bed, making one if need be, so that the night can pass."""

    action: Literal["sleep"] = "sleep"


class Follow(_Action):
    """Go to the owner, and from then on follow them whenever there is no work."""

    action: Literal["follow"] = "follow"


class ReturnToOwner(_Action):
    """Walk back to the owner."""

    action: Literal["return_to_owner"] = "return_to_owner"


Action = (
    MakeItem
    | GatherTree
    | GatherStone
    | CraftInventory
    | CraftStation
    | Smelt
    | FillWater
    | WithdrawChest
    | DepositChest
    | TakeFromOwner
    | PlaceBlock
    | Build
    | Attack
    | MoveNear
    | Sleep
    | Follow
    | ReturnToOwner
)
MANIFEST: dict[str, type[Action]] = {
    kind.model_fields["action"].default: kind for kind in get_args(Action)
}
