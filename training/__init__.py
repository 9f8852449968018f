"""Makes the data that the package comes with: networks, tables and puzzles. It is not in the wheel."""
