"""The doors of a room, for SSH and for browsers: one app a guest, all in one process."""
