"""Pictures of the land round the bot."""
