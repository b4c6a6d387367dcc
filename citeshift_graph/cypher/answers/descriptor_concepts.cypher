MATCH (d:MeshDescriptor)-[:HAS_CONCEPT]->(c:MeshConcept)
RETURN d.key AS descriptor, collect(c.tree_number) AS tree_numbers
