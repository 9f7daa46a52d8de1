"""Killing, shearing and milking."""
