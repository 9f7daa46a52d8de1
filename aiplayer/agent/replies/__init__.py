"""All that the bot says, in English and in Chinese."""
