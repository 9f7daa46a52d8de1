"""Learning from runs: reviews, lessons and timings."""
