"""The SSH server: one app a connection, all in one process, at the tables of one room."""
