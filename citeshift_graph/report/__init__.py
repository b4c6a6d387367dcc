"""Tables, figures, maps and the HTML page."""
