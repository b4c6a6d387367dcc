// A description that had to give the id up counts only if none kept it.
CALL () {
  MATCH (r:Record) WHERE r.hash IN $hash RETURN r, 'hash' AS scheme
  UNION MATCH (r:Record) WHERE r.by_pmid IN $pmid RETURN r, 'pmid' AS scheme
  UNION MATCH (r:Record) WHERE r.by_doi IN $doi RETURN r, 'doi' AS scheme
  UNION MATCH (r:Record) WHERE r.by_pmcid IN $pmcid RETURN r, 'pmcid' AS scheme
  UNION MATCH (r:Record) WHERE r.by_source IN $source_id RETURN r, 'source_id' AS scheme
}
MATCH (p:Publication {id: r.work})
WITH coalesce(r.distrusted, '') CONTAINS scheme AS given_up, collect(DISTINCT p) AS works
ORDER BY given_up LIMIT 1
UNWIND works AS p
RETURN p.id AS id, p.label AS label, p.title AS title, COUNT { (p)<-[:CITES]-() } AS citers
ORDER BY citers DESC, id
