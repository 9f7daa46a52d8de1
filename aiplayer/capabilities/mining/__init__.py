"""Felling trees, and mining stone and ore."""
