// The papers that cite two works.
// $work (work): the work; outside citeshift, its `id`
// $other (work): the other work
// $limit (int = 100): the most rows
MATCH (w:Publication {id: $work}), (other:Publication {id: $other})
MATCH (w)<-[:CITES]-(a)-[:CITES]->(other)
RETURN a.year AS year, a.id AS id, a.label AS label, a.title AS title
ORDER BY year, id
LIMIT $limit
