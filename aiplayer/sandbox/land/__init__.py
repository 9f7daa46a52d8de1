"""Where the sandbox gets its terrain: a saved world, or a seed."""
