// The sentences that cite a work in a span of years.
// $work (work): the work; outside citeshift, its `id`
// $from (int = 0): the first year
// $to (int = 9999): the last year
// $limit (int = 100): the most rows
MATCH (:Publication {id: $work})<-[:MENTIONS]-(c)<-[:HAS_CONTEXT]-(a)
WHERE $from <= coalesce(c.year, 0) <= $to
RETURN c.year AS year, a.id AS citing, a.label AS label, c.section AS section, c.text AS sentence
ORDER BY year, citing, c.position
LIMIT $limit
