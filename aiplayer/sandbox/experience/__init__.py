"""Experience: what earns it, the orbs that carry it, levels and Mending."""
