"""Why a skill could not finish, as a value that recovery and the reply to the owner both read."""

from enum import Enum, auto

from aiplayer_world.geometry import Pos


class Reason(Enum):
    NO_PLAN = auto()
    WRONG_DIMENSION = auto()
    OTHER_WORLD = auto()
    GAME_MODE = auto()
    MISSING = auto()  # an ingredient that the step counted on is gone
    NO_TOOL = auto()
    WORN_TOOL = auto()
    NEEDS = auto()  # an item that the plan did not foresee
    RECIPE = auto()  # the server offered nothing for what was in the grid
    MARKED = auto()  # the server made a special item of what the bot has just made
    STUCK = auto()
    TRAPPED = auto()
    WALLED_IN = auto()  # by blocks that the server will not let go
    EFFECT = auto()  # a status effect that is not to be waited out
    NO_ROUTE = auto()
    OUT_OF_SIGHT = auto()
    CHANGED = auto()  # the target is no longer what it was
    UNSAFE = auto()
    REFUSED = auto()  # the server did not let it happen
    NOT_FOUND = auto()
    NO_WATER = auto()  # to fill a bucket from
    UNREACHABLE = auto()  # some were found, and none could be worked
    NO_GAIN = auto()  # blocks break, and nothing comes of it
    FULL = auto()
    NO_ROOM = auto()  # for a station
    STATION = auto()
    NO_ANSWER = auto()  # to clicks
    UNREADABLE = auto()  # the inventory
    OWNER_AWAY = auto()
    NOT_TAKEN = auto()  # the owner did not pick it up
    ASTRAY = auto()  # thrown goods were not seen to reach the owner, and cannot be had back
    NOT_MET = auto()  # the bot could not get to the owner
    TOO_FAR = auto()
    OFF_LIMITS = auto()  # beyond the world border, or near sculk
    LOCKED = auto()  # an iron door or hatch is in the way
    PROTECTED = auto()  # an owner's zone
    NEEDS_LEAVE = auto()  # a fenced field or herd
    ANOTHERS = auto()  # a chest or a zone of another owner's
    NO_OWNER = auto()  # in sight, for an order that says "here" or "me"
    UNKNOWN_PLACE = auto()
    WHICH_CHEST = auto()
    WHICH_ENCLOSURE = auto()
    EMPTY = auto()
    OUT_OF_REACH = auto()  # a mob
    NO_GIFT = auto()
    NOT_HELD = auto()
    NONE_HELD = auto()
    NO_CHEST = auto()
    CHEST_GONE = auto()
    CHEST_LOCKED = auto()
    CHEST_UNREACHED = auto()
    CHEST_FULL = auto()
    NOT_IN_CHEST = auto()
    NO_POOL = auto()
    UNRIPE = auto()
    NO_PREY = auto()
    NO_FOOD = auto()
    CANNOT_PLACE = auto()
    CANNOT_SLEEP = auto()
    NO_SITE = auto()
    UNFINISHED = auto()  # the house
    NOT_REMEMBERED = auto()
    WHICH_ENTRY = auto()  # of the memory
    NO_RUN = auto()
    BAD_VALUE = auto()  # for an entry of the memory
    MEMORY = auto()
    DIED = auto()
    TIME = auto()
    DISCONNECTED = auto()
    FAULT = auto()  # a mistake in this program


NO_WAY = (Reason.NO_ROUTE, Reason.STUCK)  # the place cannot be got to, though another might


class Failure(Exception):
    def __init__(
        self, reason: Reason, place: Pos | None = None, item: str | None = None, **facts: object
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


class tolerating:
    """Like `contextlib.suppress`, for a failure with one of these reasons."""

    def __init__(self, *reasons: Reason) -> None:
        self._reasons = reasons

    def __enter__(self) -> None:
        pass

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> bool:
        return isinstance(error, Failure) and error.reason in self._reasons
