MATCH (d:MeshDescriptor)
WHERE NOT (d)-[:HAS_CONCEPT]->()
RETURN sum(COUNT { (d)<-[:INDEXED_WITH]-() }) AS outside, COUNT { MATCH ()-[:INDEXED_WITH]->() } AS headings,
       COUNT { MATCH (:MeshConcept) } AS concepts
