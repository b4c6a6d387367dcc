UNWIND $rows AS row
MATCH (a:Publication {id: row[0]})-[c:CITES]->(w:Publication {id: row[1]})
FOREACH (m IN [(a)-[:HAS_CONTEXT]->()-[m:MENTIONS]->(other) WHERE other = w | m] | DELETE m)
DELETE c
RETURN elementId(w) AS element
