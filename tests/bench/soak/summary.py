"""What a soak came to."""

from collections import Counter

from tests.bench.soak.judge import VALUED
from tests.bench.soak.night import HOUR


def summary(night):
    bot, model, wrongs = night.bot, night.model, night.judge.wrongs
    failed = [ending for ending in night.endings if ending.outcome not in ("done", "talk")]
    lines = [
        f"\n{bot.ticks / HOUR:.2f} game hours, {night.sandbox.report(bot.name).deaths} deaths, "
        f"{bot.network.refusals} connections refused",
        f"Requests to the model: {model.answered} answered, {model.failed} failed",
        f"Orders: {dict(Counter(ending.outcome for ending in night.endings).most_common())}",
        f"Asked whether a throw had arrived: {night.asked}",
        "\nOrders that failed:",
        *failed,
        "\nUpsets, by hour:",
        *_upsets_by_hour(night),
        "\nThe last weighing of each hour:",
        *{tick // HOUR: weighing for tick, weighing in night.weighings}.values(),
        f"\nLeft in furnaces: {dict(_left_in_furnaces(night.sandbox)) or 'nothing'}",
        f"Wrongs: {len(wrongs) or 'none'}",
        *(f"{tick:7} {kind}: {detail}" for tick, kind, detail in wrongs),
    ]
    if all(tick <= HOUR for tick, _ in night.weighings):
        lines.append("The run was too short to judge growth.")
    return "\n".join(map(str, lines))


def _upsets_by_hour(night):
    counts = Counter((name, tick // HOUR) for tick, name in night.upsets)
    hours = range(max((hour for _, hour in counts), default=0) + 1)
    for name, total in sorted(Counter(name for _, name in night.upsets).items()):
        yield f"{name:15}{''.join(f'{counts[name, hour]:4}' for hour in hours)}  = {total}"


def _left_in_furnaces(sandbox):
    left = Counter()
    for furnace in sandbox.level.furnaces.values():
        for stack in filter(None, furnace.slots):
            left[stack.item] += stack.count * stack.item.endswith(VALUED)
    return +left
