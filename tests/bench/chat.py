"""Scores the parser on labelled lines of chat: python -m tests.bench.chat FILE...

A file is tab-separated, with a header. Its columns are `text`, `label` and, if any line needs it,
`after`: an order that is under way when the line is said. A label is made of these words:

    obtain go            the `jobs` of `parse --json`, in their order
    coal:64 #logs:*      its `goals` or `items`, if any are given; a count may be a range, as 30-40
    mob=cow keep=true    any other of its fields
    status               the `intent` or `command`, for a whisper that starts no job
    talk                 it is no order
    not_yet              it is an order for work that the bot cannot do

" | " parts readings that are each right. A line is `right`, `refused` if nothing is made of it, or
else `wrong`. Lines of talk and `not_yet` are counted apart from the orders.
"""

import csv
import json
import sys
import time
from collections import Counter
from pathlib import Path

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.parser.parse import ParseContext, parse, warm_up
from aiplayer.releases import game_data
from aiplayer_protocol.versions import DEFAULT

PLACES = ("home",)
APART = ("talk", "not_yet")


def rows_of(path):
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    lines = [line for line in lines if line.strip() and not line.startswith("# ")]
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def reading(row, data):
    before = parse(row["after"], data, REGISTRY) if row.get("after") else None
    return parse(row["text"], data, REGISTRY, ParseContext(before, PLACES, under_way=True))


def verdict(row, intent):
    if any(fits(label.split(), intent) for label in row["label"].split(" | ")):
        return "right"
    return "refused" if intent.intent == "unknown" else "wrong"


def fits(words, intent):
    shown = intent.to_json()
    if words[0] in APART:
        return intent.intent == "unknown" and (intent.jobless or words[0] == "talk")
    goals = [word.split(":") for word in words if ":" in word]
    details = [word.split("=") for word in words if "=" in word]
    kinds = [word for word in words if ":" not in word and "=" not in word]
    steps = [shown, *shown.get("then", ())]
    items = shown["goals"] or [each for step in steps for each in step.get("items", ())]
    return (
        kinds == (shown["jobs"] or [shown.get("question", shown.get("command", shown["intent"]))])
        and (not goals or (len(goals) == len(items) and all(map(is_goal, goals, items))))
        and all(
            any(json.dumps(step.get(key, False)).strip('"') == value for step in steps)
            for key, value in details
        )
    )


def is_goal(label, goal):
    item, count = label
    least, _, most = count.replace("*", "1-9999").partition("-")
    return item == goal["item"] and int(least) <= goal["count"] <= int(most or least)


def main(paths):
    data = game_data(DEFAULT)
    for _ in warm_up(data, REGISTRY, None):
        pass
    for path in paths:
        tally, slowest = {kind: Counter() for kind in ("orders", *APART)}, (0, "")
        for row in rows_of(path):
            began = time.process_time()
            intent = reading(row, data)
            slowest = max(slowest, (time.process_time() - began, row["text"]))
            first, found = row["label"].split()[0], verdict(row, intent)
            tally[first if first in APART else "orders"][found] += 1
            if found != "right":
                shown = {key: value for key, value in intent.to_json().items() if value}
                print(found, row["text"], row["label"], str(shown)[:150], sep="\t")
        for kind, counts in tally.items():
            if total := counts.total():
                print(
                    f"{Path(path).name}, {kind}: {counts['right']} of {total} right"
                    f" ({counts['right'] / total:.1%}), {counts['refused']} refused,"
                    f" {counts['wrong']} wrong"
                )
        print(f"The slowest took {slowest[0] * 1000:.0f} ms of CPU: {slowest[1]}")


if __name__ == "__main__":
    main(sys.argv[1:])
