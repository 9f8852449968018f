"""Drawing: a grid of cells, colours for every kind of terminal, and the shapes that boards share."""
