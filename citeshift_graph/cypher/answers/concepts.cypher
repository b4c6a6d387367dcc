MATCH (c:MeshConcept) RETURN c.tree_number AS tree_number, c.ic AS ic
