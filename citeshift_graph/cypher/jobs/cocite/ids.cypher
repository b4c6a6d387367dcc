UNWIND $nodes AS node
MATCH (w) WHERE id(w) = node
RETURN collect(node) AS nodes, collect(w.id) AS ids
