// The works whose vectors lie nearest to a work's in one period.
// $work (work): the work; outside citeshift, its `id`
// $period (text): the name of a period, such as 2017-2020
// $run (text = default): the run of `change`
// $limit (int = 20): the most rows
MATCH (w:Publication {id: $work})-[:HAS_EMBEDDING]->(own {run: $run, period: $period})
MATCH (e:Embedding {run: $run, period: $period}) WHERE e <> own
// Neo4j's function gives (1 + cosine) / 2.
WITH e, 2 * vector.similarity.cosine(own.vector, e.vector) - 1 AS cosine
ORDER BY cosine DESC
LIMIT $limit
MATCH (other)-[:HAS_EMBEDDING]->(e)
RETURN other.id AS id, other.label AS label, cosine, other.title AS title
ORDER BY cosine DESC, id
