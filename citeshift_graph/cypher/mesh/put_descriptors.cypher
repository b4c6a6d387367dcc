UNWIND $rows AS row
MERGE (d:MeshDescriptor {key: row[0]})
SET d.name = row[1], d.ui = row[2]
FOREACH (old IN [(d)-[old:HAS_CONCEPT]->() | old] | DELETE old)
WITH d, row
UNWIND row[3] AS tree_number
MATCH (c:MeshConcept {tree_number: tree_number})
CREATE (d)-[:HAS_CONCEPT]->(c)
