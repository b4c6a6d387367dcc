UNWIND $rows AS row
MATCH (c:MeshConcept {tree_number: row[0]}), (b:MeshConcept {tree_number: row[1]})
CREATE (c)-[:BROADER]->(b)
