// The works of whose indexed citers at least $share have a heading at or below one of $roots.
// Where few citers are indexed, one or two of them must not speak for hundreds.
UNWIND $roots AS root
MATCH (c:MeshConcept) WHERE c.tree_number STARTS WITH root
MATCH (c)<-[:HAS_CONCEPT]-(d:MeshDescriptor)
WITH DISTINCT d
MATCH (d)<-[:INDEXED_WITH]-(citer:Publication)
WITH DISTINCT citer
MATCH (citer)-[:CITES]->(w:Publication)
WITH w, count(*) AS under
WHERE under >= 3 OR under >= $share * COUNT { (w)<-[:CITES]-() }
WITH w, toFloat(under) / COUNT { (w)<-[:CITES]-(other) WHERE (other)-[:INDEXED_WITH]->() } AS mesh_share
WHERE mesh_share >= $share
RETURN w.id AS id, mesh_share
