// The most changed works among those cited from a MeSH subtree.
// $mesh (text): a heading, or a tree number such as C04
// $share (float = 0.25): the least share of the indexed citing papers that lie in the subtree
// $run (text = default): the run of `change`
// $limit (int = 20): the most rows
MATCH (root:MeshConcept)
WHERE root.tree_number = toUpper($mesh)
   OR EXISTS { (d)-[:HAS_CONCEPT]->(root) WHERE toLower(d.name) = toLower($mesh) OR d.ui = toUpper($mesh) }
MATCH (root)<-[:BROADER*0..]-()<-[:HAS_CONCEPT]-(d)
WITH DISTINCT d
MATCH (d)<-[:INDEXED_WITH]-(a)
WITH DISTINCT a
MATCH (a)-[:CITES]->(w)
WITH w, count(*) AS inside
WHERE inside >= 3 OR inside >= $share * COUNT { (w)<-[:CITES]-() } // one or two must not speak for hundreds
MATCH (w)-[c:CHANGED {run: $run}]->(t) WHERE c.p IS NOT NULL
WITH w, c, t, toFloat(inside) / COUNT { (w)<-[:CITES]-(a) WHERE EXISTS { (a)-[:INDEXED_WITH]->() } } AS share
WHERE share >= $share
RETURN w.id AS id, w.label AS label, t.name AS period, c.drift AS drift, c.q AS q, c.score AS score, share
ORDER BY c.p, c.drift_low IS NULL, c.drift_low DESC, drift DESC, id, period
LIMIT $limit
