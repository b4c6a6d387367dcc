// The words in which retracted works are cited, the latest first.
// $from (int = 0): the first year
// $limit (int = 20): the most rows
MATCH (w:Publication {retracted: true})<-[:MENTIONS]-(c)<-[:HAS_CONTEXT]-(a) WHERE coalesce(c.year, 0) >= $from
RETURN w.id AS id, c.year AS year, a.id AS citing, toLower(c.text) CONTAINS 'retract' AS says_retracted,
       c.text AS sentence
ORDER BY coalesce(year, 0) DESC, id, citing, c.position
LIMIT $limit
