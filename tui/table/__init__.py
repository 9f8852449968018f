"""Who sits at a match and may move; saving; the computer's turns. Nothing here knows Textual."""
