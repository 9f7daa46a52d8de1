"""From an owner's words to an intent, with no model."""
