"""What is true in the game: data, terrain, entities, inventory and physics."""
