"""The processes in which the computer thinks."""
