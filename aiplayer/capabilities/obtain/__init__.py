"""Getting any item, by whatever chain of steps it takes."""
