"""Reflexes, and recovering from a death."""
