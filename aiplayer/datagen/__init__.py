"""Compiles the bundled game data from pinned packages."""
