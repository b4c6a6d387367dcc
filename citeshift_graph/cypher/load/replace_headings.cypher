UNWIND $rows AS row
MATCH (p:Publication {id: row[0]})
FOREACH (old IN [(p)-[old:INDEXED_WITH]->() | old] | DELETE old)
WITH p, row
UNWIND row[1] AS heading
MATCH (d:MeshDescriptor {key: heading[0]})
CREATE (p)-[:INDEXED_WITH {major: heading[1][0]}]->(d)
