"""What befalls a player's body: hurt, hunger, effects and sleep."""
