"""How people meet the games: the command line, the screens, the table and the store."""
