MATCH (p:Publication) WHERE COUNT { (p)-[:CITES]->() } > 0
RETURN collect(id(p)) AS papers
