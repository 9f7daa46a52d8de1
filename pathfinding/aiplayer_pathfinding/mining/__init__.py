"""Choosing what to fell or mine."""
