// One row of He & Chen's Table 1. A bare record, such as PubMed's of a cited work, is no article of the corpus.
CALL () {
  MATCH (p:Publication) WHERE p.loaded AND $first <= p.year <= $last AND ((p)-[:CITES]->() OR (p)-[:HAS_CONTEXT]->())
  RETURN count(*) AS articles,
         count(CASE WHEN EXISTS { (p)-[:HAS_CONTEXT]->()-[:MENTIONS]->() } THEN 1 END) AS with_references
}
CALL () {
  MATCH (p:Publication)-[c:CITES]->(w) WHERE $first <= p.year <= $last AND c.mentions > 0
  WITH w, sum(c.mentions) AS mentions
  RETURN count(*) AS cited_works, sum(mentions) AS times_cited,
         count(CASE WHEN mentions > $threshold THEN 1 END) AS above_threshold
}
RETURN articles, with_references, cited_works, times_cited, above_threshold
