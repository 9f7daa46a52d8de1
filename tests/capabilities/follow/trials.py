from aiplayer.capabilities.follow.jobs import Follow, MoveNear, ReturnToOwner
from tests.support.trials import Trial

APART = "tp Owner 24 64 5"

TRIALS = (
    Trial(MoveNear(at=(24, 64, 5)), APART, {"with_owner": True}),
    Trial(Follow(), APART, {"with_owner": True}),
    Trial(ReturnToOwner(), APART, {"with_owner": True}),
)
