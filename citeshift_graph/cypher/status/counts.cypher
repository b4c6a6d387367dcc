// A bare record, such as PubMed's of a cited work, is no citing article, and its year is not the corpus's.
CALL () {
  MATCH (p:Publication) WHERE p.loaded = true AND ((p)-[:CITES]->() OR (p)-[:HAS_CONTEXT]->())
  RETURN count(*) AS citing_articles, min(p.year) AS first_year, max(p.year) AS last_year
}
RETURN citing_articles, first_year, last_year,
       COUNT { MATCH ()-[:INDEXED_WITH]->() } AS mesh_headings,
       COUNT { MATCH (:MeshConcept) } AS mesh_concepts,
       COUNT { MATCH (:Correction) } AS corrections,
       COUNT { MATCH ()-[:CO_CITED]->() } AS pairs
