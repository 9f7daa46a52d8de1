"""Going to a place or to the owner, and following them."""

from aiplayer.capabilities.follow.jobs import Follow, MoveNear, ReturnToOwner
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(MoveNear, Follow, ReturnToOwner))
