"""Tournaments: their list, the set-up of a new one, and the cross table with the rounds."""
