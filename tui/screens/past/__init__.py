"""The tabs of the past games and of one evening."""
