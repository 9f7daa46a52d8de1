"""Packets in become world state; the acts of the body become packets out."""
