"""Putting an entry of the memory into words, where its stored form would mean little."""

from dataclasses import replace

from aiplayer.agent.replies.formatter import Replies
from aiplayer.memory.editing import brief, shortened
from aiplayer.memory.store import Entry
from aiplayer_world.inventory import variant_of
from aiplayer_world.ticks import clock

_VALUE_LENGTH = 60
_KINDS_TOLD = 3


def worded(replies: Replies, entry: Entry) -> str:
    """The number, the kind and the key stay as `memory set` and `memory forget` take them."""
    value = entry.value
    match entry.kind:
        case "chest" if value is None:
            words = replies.say("chest_unseen")
        case "chest":
            stacks = (replace(variant_of(key), count=n) for key, n in value.items() if n)
            words = replies.stacks(stacks, _KINDS_TOLD) or replies.say("nothing")
        case "skill":
            items = replies.listed(map(replies.item, value.goal.split()))
            words = replies.say("skill_entry", items=items, time=clock(value.ticks))
        case "amount":
            words = replies.say("amount_entry", count=value[0], times=value[1])
        case "bank":
            words = replies.goods(value[0], _KINDS_TOLD)
        case "grave":
            dropped = (replace(variant_of(key), count=n) for key, n, _ in value.stacks)
            words = replies.stacks(dropped, _KINDS_TOLD)
        case "chore":
            words = replies.item(value.block)
        case "review":
            words = shortened(value.cause.rstrip("."), _VALUE_LENGTH)
        case _:
            return brief(entry, _VALUE_LENGTH)
    return f"#{entry.id} {entry.kind} {entry.key}: {words}"
