"""Animals and monsters: their bodies, minds and spawning, and what clients see of them."""
