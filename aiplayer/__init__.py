"""A headless Minecraft Java companion that takes orders by whisper."""
