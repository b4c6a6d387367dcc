MATCH (w:Publication) WHERE w.id IS NOT NULL
WITH w ORDER BY w.id
CALL (w) {
  MATCH (w)-[c:CHANGED {run: $run}]->()
  RETURN avg(c.score) AS change
}
RETURN w.id AS id, w.label AS label, w.title AS title, w.year AS year, w.venue AS venue, w.authors AS authors,
       w.pmid AS pmid, w.pmcid AS pmcid, w.doi AS doi,
       w.loaded IS NOT NULL AS loaded, w.retracted AS retracted,
       COUNT { (w)<-[:CITES]-() } AS citations, COUNT { (w)<-[:MENTIONS]-() } AS citing_sentences,
       w.cluster AS cluster, change
