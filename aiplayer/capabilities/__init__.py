"""What the bot can do, one folder for each."""
