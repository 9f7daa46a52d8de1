"""What the bot says of whom it obeys, of its ore sight and of its records, in both languages."""

ACCESS_SAYINGS: dict[str, tuple[str, str]] = {}
