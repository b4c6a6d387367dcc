"""What the graph says about single works, and He & Chen's tables."""
