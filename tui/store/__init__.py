"""The SQLite file: games, their moves, and settings, each with an owner."""
