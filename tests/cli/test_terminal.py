import io
import subprocess
import sys
from contextlib import closing

from rich.console import Console

from aiplayer.cli import terminal
from aiplayer.lines import one_line
from tests.support.rehearsals import mind_in


def test_the_models_words_show_as_they_come_and_stay_text(tmp_path, monkeypatch):
    screen = io.StringIO()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(terminal, "console", Console(file=screen, force_terminal=True))
    with closing(mind_in(tmp_path)) as mind:
        terminal.PlanDisplay(mind.agent, mind.model_calls)
        (show,) = mind.model_calls.on_text
        for words in ("", "Mind", "Mind the [red]lava", ""):
            show(words)
    assert "[AI] Mind the [red]lava" in screen.getvalue()


def test_a_servers_text_cannot_break_the_line_or_steer_the_terminal():
    assert one_line("封禁\r\n\x1b[2J by\u202e admin") == "封禁 [2J by admin"


def test_the_log_shows_neither_escapes_nor_markup():
    program = (
        "from loguru import logger; from aiplayer.cli.terminal import start_log; start_log(True);"
        "logger.debug('died: {}', '\\x1b]0;owned\\x07[/red] <b>')"
    )
    command = [sys.executable, "-c", program]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert result.stderr == "died:  ]0;owned [/red] <b>\n"
