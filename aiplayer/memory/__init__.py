"""What outlasts a session: places, orders, lessons and the records of runs."""
