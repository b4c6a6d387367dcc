MATCH (p)-[:CITES]->()
RETURN collect(DISTINCT id(p)) AS papers
