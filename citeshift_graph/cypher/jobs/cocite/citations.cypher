// For each paper, the node numbers of what it cites and whether it has sentences. One row: rows cost most.
UNWIND $nodes AS node
MATCH (p) WHERE id(p) = node
WITH [(p)-[:CITES]->(w) | id(w)] AS works, COUNT { (p)-[:HAS_CONTEXT]->() } > 0 AS full_text
RETURN collect(works) AS references, collect(full_text) AS full_text
