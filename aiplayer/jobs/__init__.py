"""What every job has in common."""
