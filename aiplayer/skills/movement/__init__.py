"""Getting somewhere: planning a path, executing it, and clearing up behind."""
