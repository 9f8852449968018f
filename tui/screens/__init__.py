"""A package for each thing that a player does. A screen leads to another by a message from `routes.py`."""
