// The concepts that a tree number, a descriptor's id or a descriptor's name stands for.
MATCH (c:MeshConcept {tree_number: toUpper($text)})
RETURN c.tree_number AS tree_number
UNION
MATCH (d:MeshDescriptor)-[:HAS_CONCEPT]->(c:MeshConcept)
WHERE toLower(d.name) = toLower($text) OR d.ui = toUpper($text)
RETURN c.tree_number AS tree_number
