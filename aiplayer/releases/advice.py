"""What to tell someone whose game is newer than the bundle."""

import re

from aiplayer_protocol.versions import FORESEEN, NEWEST

_MAIN_CLASS = "-DbundlerMainClass=net.minecraft.data.Main"
_REST = "-jar server.jar --server --reports"
GENERATOR_ARGUMENTS = (_MAIN_CLASS, *_REST.split())
# Unquoted, PowerShell would split the first argument at its dot.
GENERATOR = f'java "{_MAIN_CLASS}" {_REST}'

# Since 26.1 a release is named year.drop, or year.drop.hotfix.
_RELEASE = re.compile(r"(?<![\d.])(2[6-9]|[3-9]\d)\.([1-9]\d?)(?:\.\d{1,2})?(?!\.?\d)", re.ASCII)


def year_and_drop(name: str) -> tuple[int, int] | None:
    found = _RELEASE.fullmatch(name)
    return (int(found[1]), int(found[2])) if found else None


def later_release(text: str) -> str | None:
    """The last release that the text names, of those after the newest built-in one."""
    newest = year_and_drop(NEWEST.name) or ()
    later = [name[0] for name in _RELEASE.finditer(text) if (int(name[1]), int(name[2])) > newest]
    return later[-1] if later else None


def how_to_learn(name: str | None, protocol: int | None = None) -> str:
    """With no `name`, the server gave only its protocol number."""
    command = f"aiplayer versions add --mc-version {name or 'VERSION'}"
    return (
        f"To play {name or 'its release'}, run `{command}`, which downloads and learns it."
        f" {manual_steps(name, protocol)}"
    )


def manual_steps(name: str | None, protocol: int | None = None) -> str:
    flag = "" if protocol in (None, FORESEEN.get(name or "")) else f" --protocol {protocol}"
    return (
        "By hand: (1) download its server.jar from minecraft.net;"
        f" (2) in that folder, with Java 25 or later, run `{GENERATOR}`;"
        f" (3) run `aiplayer versions add generated --mc-version {name or 'VERSION'}{flag}`."
        f" Or choose {NEWEST.name} in the launcher, under Installations, and start a new world:"
        " an older game can damage a newer one's save."
    )


def untested_notice(name: str) -> str:
    return (
        f"aiplayer is untested on {name}. If it goes wrong, join with `--record FILE` and attach"
        " that file to a bug report (it holds the terrain and players' names, but no chat)."
    )
