"""From files to facts in the graph."""
