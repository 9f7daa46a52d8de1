"""Blueprints: the blocks that a box of the world should hold, and the work that is left."""
