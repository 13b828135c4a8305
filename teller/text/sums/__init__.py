"""The sums that sentences state. Whether they hold is judged elsewhere."""
