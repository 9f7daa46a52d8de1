"""From item goals to steps."""
