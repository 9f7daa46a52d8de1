"""What the bot says of a long order, against what the sandbox counts."""

import re

from tests.support.rehearsals import MINUTE
from tests.support.scenarios import play


def digging(order):
    bot = play("#wait 1", None, view_distance=2).rehearsal
    bot.whisper(order)
    return bot


def test_a_long_order_tells_the_goods_so_far_and_about_the_time_left():
    bot = digging("get 500 dirt")
    bot.until(lambda: any("Still working" in said for said in bot.owner.heard), 4 * MINUTE)
    held, told_at = bot.report.inventory["dirt"], bot.ticks
    pattern = r"Still working on your order: 500 dirt\. "
    pattern += r"Got so far: (\d+) dirt\. About (\d+) minutes to go\."
    got, minutes = map(int, re.fullmatch(pattern, bot.owner.heard[-1]).groups())
    bot.until(lambda: bot.finished, 15 * MINUTE)
    assert abs(got - held) <= 2 and bot.report.delivered == {"dirt": 500}
    assert abs(minutes - (bot.ticks - told_at) / MINUTE) <= 1


def test_status_tells_both_and_a_short_order_has_no_notice():
    bot = digging("get 20 dirt")
    bot.until(lambda: bot.report.inventory.get("dirt", 0) >= 5)
    assert re.search(r"已到手：泥土×\d+。大约还要一分钟。", bot.ask("状态"))
    bot.until(lambda: bot.report.delivered == {"dirt": 20})
    assert not any("Still working" in said for said in bot.owner.heard)


def test_no_time_is_promised_while_the_plan_covers_one_load_of_several():
    bot = digging("get 2304 dirt")
    bot.until(lambda: bot.report.inventory.get("dirt", 0) >= 5)
    status = bot.ask("status")
    assert "Got so far" in status and "to go" not in status
