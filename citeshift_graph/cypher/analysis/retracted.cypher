// Retracted works that are being cited. Retractions come with PubMed records.
// $from (int = 0): count only papers of this year or later
// $limit (int = 20): the most rows
MATCH (w:Publication {retracted: true})<-[:CITES]-(a) WHERE coalesce(a.year, 0) >= $from
RETURN w.id AS id, w.label AS label, count(*) AS citers, max(a.year) AS last_cited, w.title AS title
ORDER BY citers DESC, id
LIMIT $limit
