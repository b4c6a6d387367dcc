CALL () {
  UNWIND $hash AS key MATCH (r:Record {hash: key}) RETURN r
  UNION UNWIND $by_pmid AS key MATCH (r:Record {by_pmid: key}) RETURN r
  UNION UNWIND $by_doi AS key MATCH (r:Record {by_doi: key}) RETURN r
  UNION UNWIND $by_pmcid AS key MATCH (r:Record {by_pmcid: key}) RETURN r
  UNION UNWIND $by_source AS key MATCH (r:Record {by_source: key}) RETURN r
  UNION UNWIND $by_place AS key MATCH (r:Record {by_place: key}) RETURN r
  UNION UNWIND $by_name AS key MATCH (r:Record {by_name: key}) RETURN r
}
RETURN collect(properties(r)) AS records
