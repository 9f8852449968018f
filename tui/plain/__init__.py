"""Play by lines of text, for screen readers and pipes."""
