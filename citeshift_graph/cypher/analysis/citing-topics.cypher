// The commonest MeSH headings of the papers that cite a work in a span of years.
// $work (work): the work; outside citeshift, its `id`
// $from (int = 0): the first year
// $to (int = 9999): the last year
// $limit (int = 20): the most rows
MATCH (:Publication {id: $work})<-[:CITES]-(a)
WHERE $from <= coalesce(a.year, 0) <= $to
MATCH (a)-[:INDEXED_WITH]->(d)
RETURN d.name AS heading, count(DISTINCT a) AS citers
ORDER BY citers DESC, heading
LIMIT $limit
