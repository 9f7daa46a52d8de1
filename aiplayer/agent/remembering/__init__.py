"""What lasts from one visit to the next: places, unfinished orders and lessons."""
