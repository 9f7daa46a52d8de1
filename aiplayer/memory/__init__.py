"""What outlasts a visit: places, orders, lessons and the records of runs."""
