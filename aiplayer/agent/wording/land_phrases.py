"""What the bot says of homes, builds, fields and herds, in English and in Chinese."""

LAND_SAYINGS: dict[str, tuple[str, str]] = {}
