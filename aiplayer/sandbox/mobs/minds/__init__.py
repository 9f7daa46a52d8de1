"""What each kind of mob does of its own accord."""
