// The papers that cite a work, those that mention it most first.
// $work (work): the work; outside citeshift, its `id`
// $limit (int = 20): the most rows
MATCH (:Publication {id: $work})<-[c:CITES]-(a)
RETURN a.id AS id, a.label AS label, c.mentions AS mentions, a.title AS title
ORDER BY coalesce(mentions, 0) DESC, id
LIMIT $limit
