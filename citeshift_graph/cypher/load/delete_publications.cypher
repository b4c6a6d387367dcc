UNWIND $rows AS element
MATCH (p) WHERE elementId(p) = element
FOREACH (e IN [(p)-[:HAS_EMBEDDING]->(e) | e] | DETACH DELETE e)
DETACH DELETE p
