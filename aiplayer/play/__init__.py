"""What ticks a bot: a visit to a live server, or a rehearsal in lockstep with the sandbox."""
