"""Sleeping, so that the night can pass."""
