// One work's pairs that are highest on the property $sort. That work always comes first.
MATCH (a:Publication {id: $work})-[pair:CO_CITED]-(b)
WHERE pair[$sort] IS NOT NULL AND ($relation IS NULL OR pair.relation = $relation)
WITH a, b, pair
ORDER BY pair[$sort] DESC, pair.count DESC, coalesce(pair.same_sentence, -1) DESC,
         coalesce(pair.same_paragraph, -1) DESC, b.id
LIMIT $limit
RETURN properties(pair) AS scores, a {.id, .title, .label} AS first, b {.id, .title, .label} AS second
