"""A practice server that referees the bot."""
