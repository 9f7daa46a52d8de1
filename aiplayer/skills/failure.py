"""Why a skill could not finish, as a value that recovery and the reply to the owner both read."""

from enum import Enum
from typing import Self

from aiplayer_world.geometry import Pos


class Remedy(Enum):
    RESOLVE_AGAIN = "plan again from what is now in the backpack"
    GO_ROUND = "try again, avoiding the place that failed"
    NEW_PICKAXE = "make a pickaxe first"
    FETCH = "get the missing item first"
    OTHER_SOURCE = "try this source no more, though another may do"
    GIVE_UP = "tell the owner"


class BaseReason(Enum):
    """Each is written as its remedy. A capability may add reasons, in an enum of its own.

    The name, in small letters, is how records call it, and its key under `reasons` in a texts file.
    """

    remedy: Remedy

    def __new__(cls, remedy: Remedy) -> Self:
        reason = object.__new__(cls)
        reason._value_, reason.remedy = len(cls.__members__), remedy
        return reason


class Reason(BaseReason):
    NO_PLAN = Remedy.GIVE_UP
    WRONG_DIMENSION = Remedy.GIVE_UP
    OTHER_DIMENSION = Remedy.GIVE_UP  # a place that the order needs
    ORDERED_ELSEWHERE = Remedy.GIVE_UP  # and it needs the land of that dimension
    OTHER_WORLD = Remedy.GIVE_UP
    GAME_MODE = Remedy.GIVE_UP
    MISSING = Remedy.RESOLVE_AGAIN  # an ingredient that the step counted on is gone
    NO_TOOL = Remedy.RESOLVE_AGAIN
    WORN_TOOL = Remedy.NEW_PICKAXE
    NEEDS = Remedy.FETCH  # an item that the plan did not foresee
    RECIPE = Remedy.RESOLVE_AGAIN  # the server offered nothing for what was in the grid
    MARKED = Remedy.GIVE_UP  # the server made a special item of what the bot has just made
    STUCK = Remedy.GO_ROUND
    TRAPPED = Remedy.GO_ROUND
    WALLED_IN = Remedy.GIVE_UP  # by blocks that the server will not let go
    EFFECT = Remedy.GIVE_UP  # a status effect that is not to be waited out
    NO_DIGGING = Remedy.GIVE_UP  # the server has set `block_break_speed` to nothing
    NO_ROUTE = Remedy.GO_ROUND
    OUT_OF_SIGHT = Remedy.GO_ROUND
    CHANGED = Remedy.RESOLVE_AGAIN  # the target is no longer what it was
    UNSAFE = Remedy.GO_ROUND
    REFUSED = Remedy.GO_ROUND  # the server did not let it happen
    NOT_FOUND = Remedy.OTHER_SOURCE
    NO_WATER = Remedy.GIVE_UP  # to fill a bucket from
    UNREACHABLE = Remedy.OTHER_SOURCE  # some were found, and none could be worked
    NO_GAIN = Remedy.GIVE_UP  # blocks break, and nothing comes of it
    FULL = Remedy.GIVE_UP
    NO_ROOM = Remedy.GO_ROUND  # for a station
    STATION = Remedy.GO_ROUND
    NO_ANSWER = Remedy.RESOLVE_AGAIN  # to clicks
    UNREADABLE = Remedy.GIVE_UP  # the inventory
    OWNER_AWAY = Remedy.GIVE_UP
    NOT_TAKEN = Remedy.GO_ROUND  # the owner did not pick it up
    ASTRAY = Remedy.GIVE_UP  # thrown goods were not seen to reach the owner, and cannot be had back
    NOT_MET = Remedy.GIVE_UP  # the bot could not get to the owner
    TOO_FAR = Remedy.GIVE_UP
    OFF_LIMITS = Remedy.GIVE_UP  # beyond the world border, or near sculk
    LOCKED = Remedy.GIVE_UP  # an iron door or hatch is in the way
    PROTECTED = Remedy.GIVE_UP  # an owner's zone
    NEEDS_LEAVE = Remedy.GIVE_UP  # a fenced field or herd
    NEIGHBOURS = Remedy.GIVE_UP  # a field, a pen or a tree, by an owner's word
    SIGNED = Remedy.GIVE_UP  # likewise, by a sign
    WHICH_HOLDING = Remedy.GIVE_UP
    ANOTHERS = Remedy.GIVE_UP  # a chest or a zone of another owner's
    NO_OWNER = Remedy.GIVE_UP  # in sight, for an order that says "here" or "me"
    UNKNOWN_PLACE = Remedy.GIVE_UP
    WHICH_CHEST = Remedy.GIVE_UP
    WHICH_ENCLOSURE = Remedy.GIVE_UP
    EMPTY = Remedy.GIVE_UP
    OUT_OF_REACH = Remedy.OTHER_SOURCE  # a mob
    NO_GIFT = Remedy.GIVE_UP
    NOT_HELD = Remedy.GIVE_UP
    NONE_HELD = Remedy.GIVE_UP
    NO_LONGER_HELD = Remedy.GIVE_UP
    DIED_WITH = Remedy.GIVE_UP  # the goods of a hand-over
    NO_CHEST = Remedy.GIVE_UP
    CHEST_GONE = Remedy.GIVE_UP
    CHEST_LOCKED = Remedy.GIVE_UP
    CHEST_UNREACHED = Remedy.GIVE_UP
    CHEST_FULL = Remedy.GIVE_UP
    NOT_IN_CHEST = Remedy.GIVE_UP
    NO_POOL = Remedy.OTHER_SOURCE
    UNRIPE = Remedy.OTHER_SOURCE
    NO_PREY = Remedy.OTHER_SOURCE
    NO_FOOD = Remedy.GIVE_UP
    CANNOT_PLACE = Remedy.GIVE_UP
    NO_SITE = Remedy.GIVE_UP
    UNFINISHED = Remedy.GIVE_UP  # the house
    NOT_REMEMBERED = Remedy.GIVE_UP
    WHICH_ENTRY = Remedy.GIVE_UP  # of the memory
    NO_RUN = Remedy.GIVE_UP
    BAD_VALUE = Remedy.GIVE_UP  # for an entry of the memory
    MEMORY = Remedy.GIVE_UP
    DIED = Remedy.GIVE_UP
    TIME = Remedy.GIVE_UP
    DISCONNECTED = Remedy.GIVE_UP
    FAULT = Remedy.GIVE_UP  # a mistake in this program


NO_WAY = (Reason.NO_ROUTE, Reason.STUCK)  # the place cannot be got to, though another might


class Failure(Exception):
    def __init__(
        self, reason: BaseReason, place: Pos | None = None, item: str | None = None, **facts: object
    ) -> None:
        super().__init__(reason.name, place, item, facts)
        self.reason = reason
        self.place = place
        self.item = item
        self.facts = facts

    @property
    def kind(self) -> str:
        """The reason, as records and prompts name it."""
        return self.reason.name.lower()


def elsewhere(what: str, dimension: str, at: tuple[int, int | None, int]) -> Failure:
    return Failure(Reason.OTHER_DIMENSION, cause=f"tied_{what}", at=at, dimension=dimension)


class tolerating:
    """Like `contextlib.suppress`, for a failure with one of these reasons."""

    def __init__(self, *reasons: BaseReason) -> None:
        self._reasons = reasons

    def __enter__(self) -> None:
        pass

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> bool:
        return isinstance(error, Failure) and error.reason in self._reasons
