// The citing sentences that contain a text, in any letter case.
// $text (text): a word or a phrase
// $limit (int = 20): the most rows
MATCH (c:Context) WHERE toLower(c.text) CONTAINS toLower($text)
MATCH (a)-[:HAS_CONTEXT]->(c)
RETURN c.year AS year, a.id AS citing, c.text AS sentence, COLLECT { MATCH (c)-[:MENTIONS]->(w) RETURN w.id ORDER BY w.id } AS cites
ORDER BY year, citing, c.position
LIMIT $limit
