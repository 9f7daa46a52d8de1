"""Getting to a server and staying there."""
