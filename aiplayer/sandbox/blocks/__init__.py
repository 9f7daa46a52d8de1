"""How blocks stand, join, flow, grow and break."""
