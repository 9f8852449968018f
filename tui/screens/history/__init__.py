"""Past games, evenings and the season."""
