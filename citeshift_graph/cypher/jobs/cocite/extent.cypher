// How many citations there are, and the papers that have sentences.
RETURN COUNT { ()-[:CITES]->() } AS citations,
       COLLECT { MATCH (p)-[:HAS_CONTEXT]->() RETURN DISTINCT id(p) } AS full_texts
