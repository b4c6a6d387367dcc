UNWIND $rows AS id
MATCH (a:Publication {id: id})
FOREACH (text IN [(a)-[:HAS_CONTEXT|HAS_SENTENCES]->(text) | text] | DETACH DELETE text)
WITH a
MATCH (a)-[c:CITES]->(w)
DELETE c
RETURN DISTINCT elementId(w) AS element
