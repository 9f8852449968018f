"""The App, the order of input, and the way to the terminal. All private names of our libraries are here."""
