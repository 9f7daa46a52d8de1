"""Judging what a client does: its moves, its digs, its blows and its pace."""
