"""The task queue and the loop of observing, acting and checking."""
