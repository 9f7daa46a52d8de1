"""The acts that capabilities share."""
