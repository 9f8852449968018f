"""The screen between two games of an evening."""
