"""The releases that this installation speaks: those built in, and those learned by its user."""

from aiplayer.releases.catalogue import LearnedVersion, find_version, game_data, known_versions

__all__ = ["LearnedVersion", "find_version", "game_data", "known_versions"]
