CALL () {
  MATCH (p:Publication) WHERE p.loaded = true
  RETURN min(p.year) AS first_year, max(p.year) AS last_year
}
RETURN first_year, last_year,
       COUNT { MATCH ()-[:INDEXED_WITH]->() } AS mesh_headings,
       COUNT { MATCH (:MeshConcept) } AS mesh_concepts,
       COUNT { MATCH (:Correction) } AS corrections,
       COUNT { MATCH ()-[:CO_CITED]->() } AS pairs
