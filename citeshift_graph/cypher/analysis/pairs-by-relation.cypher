// The most co-cited pairs that are alike, or complementary.
// $relation (text = complementary): alike, complementary or unknown
// $limit (int = 20): the most rows
MATCH (a)-[c:CO_CITED {relation: $relation}]->(b)
RETURN a.id AS id, coalesce(a.title, a.label) AS work, b.id AS other_id, coalesce(b.title, b.label) AS other,
       c.count AS count, c.same_sentence AS same_sentence, c.sim_tfidf AS sim_tfidf
ORDER BY count DESC, id, other_id
LIMIT $limit
