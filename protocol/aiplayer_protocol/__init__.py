"""Bytes to packets and back, for every supported version of the game."""
