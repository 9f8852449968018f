"""What is stored, as plain values: seats, games, evenings, people and the kitty's entries. No SQL."""
