"""Past games, evenings and files of games."""
