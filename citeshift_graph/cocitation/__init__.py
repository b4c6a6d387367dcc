"""Co-cited pairs and their clusters."""
