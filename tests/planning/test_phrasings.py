"""Whispers in many voices. They are model-labelled; the first line of each file says more."""

import csv
from pathlib import Path

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.parser.parse import parse


@pytest.fixture(scope="module", params=["phrasings.tsv", "phrasings_blind.tsv"])
def readings(data, request):
    lines = Path(__file__).with_name(request.param).read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader(lines[1:], delimiter="\t", quoting=csv.QUOTE_NONE)
    return [(row, parse(row["text"], data, REGISTRY)) for row in rows]


def is_as_labelled(row, intent):
    shown = intent.to_json()
    goals = [
        f"{item}:{'*' if f'{item}:*' in row['goals'] else count}"
        for item, count in (goal.values() for goal in shown["goals"])
    ]
    return (shown["intent"], " ".join(goals) or "-") == (row["intent"], row["goals"])


def test_talk_starts_nothing(readings):
    talk = [(row["text"], intent.intent) for row, intent in readings if row["intent"] == "unknown"]
    assert len(talk) > len(readings) / 7
    assert [each for each in talk if each[1] != "unknown"] == []


def test_what_is_not_understood_is_never_taken_for_something_else(readings):
    read = [(row, intent) for row, intent in readings if intent.intent != "unknown"]
    assert [row["text"] for row, intent in read if not is_as_labelled(row, intent)] == []


def test_nearly_all_are_understood(readings):
    missed = [row["text"] for row, intent in readings if not is_as_labelled(row, intent)]
    assert len(missed) <= 0.015 * len(readings), missed
