"""What servers add to the game, each as its own source has it."""
