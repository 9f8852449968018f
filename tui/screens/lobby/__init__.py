"""A guest's home in a room."""
