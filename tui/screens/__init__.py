"""One Textual `Screen` a file. A screen leads to another by a message from `routes.py`."""
