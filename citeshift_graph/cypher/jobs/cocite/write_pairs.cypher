// A batch commits whole, so one that is sent again is known by its first pair, with no MERGE for each.
MATCH (a) WHERE id(a) = $first[0]
MATCH (b) WHERE id(b) = $second[0] AND NOT EXISTS { (a)-[:CO_CITED]->(b) }
WITH count(*) AS unwritten WHERE unwritten > 0
UNWIND range(0, size($first) - 1) AS i
MATCH (first) WHERE id(first) = $first[i]
MATCH (second) WHERE id(second) = $second[i]
CREATE (first)-[:CO_CITED {
  count: $citers[i],
  same_paragraph: CASE WHEN $full_texts[i] > 0 THEN $same_paragraph[i] END,
  same_sentence: CASE WHEN $full_texts[i] > 0 THEN $same_sentence[i] END
}]->(second)
