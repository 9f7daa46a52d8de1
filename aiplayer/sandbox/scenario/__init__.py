"""Scenarios: files of the game's own commands, read and carried out in the sandbox."""
