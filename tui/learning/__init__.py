"""Lessons and puzzles: their data, how they judge a move, and what a user has done of them."""
