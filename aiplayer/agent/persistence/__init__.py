"""What is saved for the next session: places, unfinished orders and transfers."""
