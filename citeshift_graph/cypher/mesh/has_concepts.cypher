MATCH (c:MeshConcept) RETURN c.tree_number AS tree_number LIMIT 1
