MATCH (d:MeshDescriptor)
WHERE NOT (d)-[:HAS_CONCEPT]->()
WITH sum(COUNT { (d)<-[:INDEXED_WITH]-() }) AS outside
RETURN outside, COUNT { MATCH ()-[:INDEXED_WITH]->() } AS headings,
       COUNT { MATCH (:MeshConcept) } AS concepts
