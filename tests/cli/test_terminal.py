import io
from contextlib import closing

from rich.console import Console

from aiplayer.cli import terminal
from tests.support.rehearsals import mind_in


def test_the_models_words_show_as_they_come_and_stay_text(tmp_path, monkeypatch):
    screen = io.StringIO()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(terminal, "console", Console(file=screen, force_terminal=True))
    with closing(mind_in(tmp_path)) as mind:
        terminal.Progress(mind.agent, mind.counsel)
        (show,) = mind.counsel.on_text
        for words in ("", "Mind", "Mind the [red]lava", ""):
            show(words)
    assert "[AI] Mind the [red]lava" in screen.getvalue()
