"""Items, wherever they are: in the backpack, in windows, in containers and on the ground."""
