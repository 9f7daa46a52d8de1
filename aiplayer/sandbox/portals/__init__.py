"""Nether and end portals: who goes through, and where they come out."""
