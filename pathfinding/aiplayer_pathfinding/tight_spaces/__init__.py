"""The search at a finer grain, for doors, hatches and partial blocks."""
