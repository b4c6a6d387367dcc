// A page of the citations, each as one number made of the node numbers of its ends: values cost most.
// The order is the index's own, so nothing is sorted.
MATCH (p)-[c:CITES]->(w)
WITH p, c, w ORDER BY c SKIP $skip LIMIT $limit
RETURN collect(id(p) * 4294967296 + id(w)) AS citations
