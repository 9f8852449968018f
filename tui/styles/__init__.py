"""The style sheet, and the light and the dark theme."""
