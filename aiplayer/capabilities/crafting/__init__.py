"""Crafting in the backpack and at stations."""
