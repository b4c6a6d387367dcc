// For the keys of ids that are gone, the works that they now belong to.
CALL () {
  MATCH (r:Record) WHERE r.hash IN $hash RETURN 'hash' AS field, r.hash AS key, r.work AS id
  UNION MATCH (r:Record) WHERE r.by_pmid IN $pmid RETURN 'pmid' AS field, r.by_pmid AS key, r.work AS id
  UNION MATCH (r:Record) WHERE r.by_doi IN $doi RETURN 'doi' AS field, r.by_doi AS key, r.work AS id
  UNION MATCH (r:Record) WHERE r.by_pmcid IN $pmcid RETURN 'pmcid' AS field, r.by_pmcid AS key, r.work AS id
  UNION MATCH (r:Record) WHERE r.by_source IN $source_id RETURN 'source_id' AS field, r.by_source AS key, r.work AS id
}
MATCH (w:Publication {id: id})
RETURN field, key, id
ORDER BY COUNT { (w)<-[:CITES]-() }, id DESC
