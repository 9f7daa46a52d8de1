"""What ticks a bot: a visit to a server, a shift of several, or a rehearsal in the sandbox."""
