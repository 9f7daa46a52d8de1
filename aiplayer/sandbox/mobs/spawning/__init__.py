"""Where mobs come from: new chunks, the dark, spawners, and nights without sleep."""
