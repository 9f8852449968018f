"""The room's door for browsers. Its libraries are the extra `web`."""
