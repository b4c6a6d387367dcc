"""How the role of a cited work changes over time."""
