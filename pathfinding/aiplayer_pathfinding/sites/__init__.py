"""Where to stand, throw from, fill a bucket or build."""
