"""The bot's use of a language model, and the snapshots that the model is shown."""
