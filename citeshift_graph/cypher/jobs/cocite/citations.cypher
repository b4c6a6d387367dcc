// One row for each citing paper: the node numbers of what it cites, and whether it has sentences.
MATCH (p:Publication) WHERE COUNT { (p)-[:CITES]->() } > 0
RETURN [(p)-[:CITES]->(w) | id(w)] AS works, COUNT { (p)-[:HAS_CONTEXT]->() } > 0 AS full_text
