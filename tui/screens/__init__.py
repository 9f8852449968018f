"""The screens: picker, set-up, play and history."""
