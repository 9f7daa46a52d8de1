"""The backpack, windows and dropped items."""
