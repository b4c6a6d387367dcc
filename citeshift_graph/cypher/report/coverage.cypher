// What is known of the loaded articles, and of the works that they cite.
CALL () {
  MATCH (p:Publication) WHERE p.loaded
  RETURN count(p.year) AS dated,
         count(CASE WHEN COUNT { (p)-[:CITES]->() } > 0 THEN 1 END) AS with_references,
         count(CASE WHEN COUNT { (p)-[:HAS_CONTEXT]->() } > 0 THEN 1 END) AS with_sentences,
         count(CASE WHEN COUNT { (p)-[:INDEXED_WITH]->() } > 0 THEN 1 END) AS with_headings
}
CALL () {
  MATCH (w:Publication) WHERE COUNT { (w)<-[:CITES]-() } > 0
  RETURN count(*) AS cited, count(w.title) AS titled, count(coalesce(w.pmid, w.doi)) AS identified,
         count(CASE WHEN COUNT { (w)<-[:CITES]-() } > 1 THEN 1 END) AS cited_again,
         collect(CASE WHEN w.retracted THEN w.id END) AS retracted
}
RETURN dated, with_references, with_sentences, with_headings, cited, titled, identified, cited_again, retracted
