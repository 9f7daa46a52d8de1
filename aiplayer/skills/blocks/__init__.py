"""Breaking, placing and using a block."""
