"""The HTML report: `contents` gathers plain values from the graph, and `document` makes the page of them."""
