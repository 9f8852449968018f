"""What is chosen before a game or an evening."""
