"""What the bot must not break, and where it must not go."""
