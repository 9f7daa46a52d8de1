"""The `memory` whisper: listing, correcting and deleting what the bot remembers."""

from collections import Counter
from dataclasses import replace

from loguru import logger

from aiplayer.agent.agent import Agent
from aiplayer.agent.learning.experience import MOST_KEPT
from aiplayer.agent.persistence.sync import MemorySync
from aiplayer.agent.replies.formatter import Replies
from aiplayer.agent.replies.memory_words import worded
from aiplayer.jobs.task import Task
from aiplayer.memory.editing import corrected
from aiplayer.memory.redaction import Redactor
from aiplayer.memory.scopes import learned_scope, owner_scope
from aiplayer.memory.store import Entry, MemoryFault
from aiplayer.planning.parser.intent import Intent
from aiplayer.skills.failure import Failure, Reason

_LISTED = 12
_BOOKKEEPING = ("grant", "transfer", "load")


class MemoryCommand:
    """An owner has a say over this dimension's entries and their own, but not another owner's."""

    def __init__(self, sync: MemorySync) -> None:
        self._sync = sync

    def answer(self, agent: Agent, task: Task, intent: Intent) -> str:
        replies = agent.replies(task)
        self._sync.save()
        try:
            entries = self._entries(agent, task)
            match (intent.words or "").split(maxsplit=2):
                case ["forget", *name] if name:
                    return self._forget(replies, _named(entries, " ".join(name)))
                case ["set", name, value]:
                    return self._correct(replies, _one_named(entries, name), value)
                case [] | ["list"]:
                    return _list(replies, entries)
                case words:
                    return _list(replies, _named(entries, " ".join(words).removeprefix("list ")))
        except MemoryFault as fault:
            logger.warning("{}", fault)
            raise Failure(Reason.MEMORY) from None

    def _entries(self, agent: Agent, task: Task) -> list[Entry]:
        sync, world = self._sync, self._sync.entries_here()
        owners = {name.casefold() for name in agent.owners_behind(task)}
        grants = {entry.key: entry.value for entry in world if entry.kind == "grant"}

        def is_theirs(entry: Entry) -> bool:
            if entry.kind in _BOOKKEEPING or sync.is_anothers(entry):
                return False
            if entry.kind == "order":
                return not entry.value.sender or entry.value.sender.casefold() in owners
            given_by = grants.get(f"{entry.kind} {entry.key}")
            return not given_by or not owners.isdisjoint(given_by)

        # An older release kept any number of reviews, and reading them all would stall the tick.
        memory, scope = sync.memory, learned_scope(sync.scope or "")
        learned = (
            e for kind in memory.counts(scope) for e in memory.newest(scope, kind, MOST_KEPT)
        )
        return [*learned, *memory.entries(owner_scope(task.sender)), *filter(is_theirs, world)]

    def _forget(self, replies: Replies, entries: list[Entry]) -> str:
        self._sync.memory.write({}, [entry.address for entry in entries])
        self._sync.reload()
        return replies.say("forgotten", entries=_briefs(replies, entries))

    def _correct(self, replies: Replies, entry: Entry, text: str) -> str:
        try:
            value = corrected(entry, text)
        except ValueError as error:
            raise Failure(Reason.BAD_VALUE, number=entry.id, why=error) from None
        self._sync.memory.write({entry.address: value})
        self._sync.reload()
        return replies.say("corrected", entries=_briefs(replies, [entry._replace(value=value)]))


def redacted(intent: Intent, redactor: Redactor) -> Intent:
    """Words that the memory would keep as they are lose their secrets first."""
    if intent.words and intent.intent in ("name_place", "memory"):
        return replace(intent, words=redactor.text(intent.words))
    return intent


def _named(entries: list[Entry], name: str) -> list[Entry]:
    """By number, by a place's name, or all of one kind."""
    for matches in (
        lambda entry: str(entry.id) == name.lstrip("#"),
        lambda entry: entry.kind == "place" and entry.key == name,
        lambda entry: name in (entry.kind, f"{entry.kind}s"),
    ):
        if found := list(filter(matches, entries)):
            return found
    raise Failure(Reason.NOT_REMEMBERED, name=name)


def _one_named(entries: list[Entry], name: str) -> Entry:
    entry, *others = _named(entries, name)
    if others:
        raise Failure(Reason.WHICH_ENTRY, name=name)
    return entry


def _list(replies: Replies, entries: list[Entry]) -> str:
    if not entries:
        return replies.say("memory_empty")
    kinds = Counter(entry.kind for entry in entries)
    if len(entries) > _LISTED and len(kinds) > 1:
        return replies.say(
            "memory_kinds", kinds=", ".join(f"{kind} {n}" for kind, n in kinds.items())
        )
    return replies.say("memory", entries=_briefs(replies, entries))


def _briefs(replies: Replies, entries: list[Entry]) -> str:
    lines = [worded(replies, entry) for entry in entries[-_LISTED:]]
    if older := len(entries) - len(lines):
        lines.append(replies.say("older_entries", count=older))
    return replies.sequence(lines)
