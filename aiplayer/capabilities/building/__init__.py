"""Placing a block, and building a house."""
