CALL () {
  MATCH (r:Record) WHERE r.hash IN $hash RETURN r
  UNION MATCH (r:Record) WHERE r.by_pmid IN $pmid RETURN r
  UNION MATCH (r:Record) WHERE r.by_doi IN $doi RETURN r
  UNION MATCH (r:Record) WHERE r.by_pmcid IN $pmcid RETURN r
  UNION MATCH (r:Record) WHERE r.by_source IN $source_id RETURN r
}
MATCH (p:Publication {id: r.work})
RETURN DISTINCT p.id AS id, p.label AS label, p.title AS title, COUNT { (p)<-[:CITES]-() } AS citers
ORDER BY citers DESC, id
