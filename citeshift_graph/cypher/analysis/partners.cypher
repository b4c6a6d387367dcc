// The works most often cited together with a work.
// $work (work): the work; outside citeshift, its `id`
// $limit (int = 20): the most rows
MATCH (:Publication {id: $work})-[c:CO_CITED]-(other)
RETURN other.id AS id, other.label AS label, c.count AS count, c.same_sentence AS same_sentence,
       c.relation AS relation, other.title AS title
ORDER BY count DESC, id
LIMIT $limit
