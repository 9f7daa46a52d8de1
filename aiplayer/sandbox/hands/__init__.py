"""What a right click does."""
