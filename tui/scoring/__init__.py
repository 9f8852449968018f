"""What a result counts for: places, wins, marks and money. Pure, and the only place that works these out."""
