"""From words to an intent, and from a goal to steps."""
