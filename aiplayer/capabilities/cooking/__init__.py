"""Furnaces, smokers and campfires."""
