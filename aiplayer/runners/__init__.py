"""What ticks a bot: a live session, one of several bots, or one in lockstep with the sandbox."""
