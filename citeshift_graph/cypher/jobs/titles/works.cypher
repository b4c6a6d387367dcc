// One row for each co-cited work, in the order of their ids, with its citers and the pairs that start at it.
MATCH (w:Publication) WHERE COUNT { (w)-[:CO_CITED]-() } > 0
RETURN id(w) AS node, w.title AS title, [(citer)-[:CITES]->(w) | id(citer)] AS citers,
       [(w)-[pair:CO_CITED]->(other) | [id(pair), id(w), id(other), coalesce(pair.same_sentence, 0)]] AS pairs
ORDER BY w.id
