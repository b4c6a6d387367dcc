// In the order of $ids.
UNWIND range(0, size($ids) - 1) AS position
MATCH (w:Publication {id: $ids[position]})
CALL (w) {
  MATCH (w)-[c:CHANGED {run: $run}]->(period)
  WITH c, period ORDER BY c.p, c.drift_low IS NULL, c.drift_low DESC, c.drift DESC, period.name
  RETURN avg(c.score) AS change, collect({drift: c.drift, q: c.q, period: period.name})[0] AS strongest
}
RETURN w.id AS id, w.label AS label, w.title AS title, w.year AS year, w.doi AS doi, w.pmid AS pmid,
       w.cluster AS cluster, COUNT { (w)<-[:CITES]-() } AS citations,
       change, strongest.drift AS drift, strongest.q AS q, strongest.period AS period
ORDER BY position
