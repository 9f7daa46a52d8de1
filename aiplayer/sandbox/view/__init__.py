"""What a client is told of the world."""
