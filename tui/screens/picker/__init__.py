"""Choosing a game and setting it up."""
