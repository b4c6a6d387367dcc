// For each cluster, the titles of the papers that cite most of its works: two at least.
UNWIND $clusters AS cluster
CALL (cluster) {
  UNWIND cluster.works AS node
  MATCH (w)<-[:CITES]-(p) WHERE id(w) = node
  WITH p, count(*) AS cited WHERE cited > 1 AND p.title IS NOT NULL
  WITH p, cited ORDER BY cited DESC, p.id LIMIT $limit
  RETURN collect(p.title) AS titles
}
RETURN cluster.number AS number, titles
