"""Textual widgets, each named for what the player sees."""
