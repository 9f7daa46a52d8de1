"""Fighting monsters, and keeping out of their reach."""
