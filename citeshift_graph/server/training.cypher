// The kinds of query that citeshift sends, so that the classes behind them are in the ahead-of-time cache.
CREATE CONSTRAINT work_id IF NOT EXISTS FOR (w:Work) REQUIRE w.id IS UNIQUE;

UNWIND $rows AS row
MERGE (w:Work {id: row.id})
ON CREATE SET w.year = 2000 + row.numbers[0]
SET w += row
REMOVE w.gone
CREATE (w)-[:HAS]->(:Part {text: row.text, score: 0.5, kept: true});

CREATE INDEX work_year IF NOT EXISTS FOR (w:Work) ON (w.year);
CREATE FULLTEXT INDEX part_text IF NOT EXISTS FOR (p:Part) ON EACH [p.text];
CALL db.awaitIndexes(3600);

UNWIND $rows AS row
MATCH (a:Work {id: row.id})
CALL (a, row) {
  UNWIND row.numbers AS number
  MATCH (b:Work {id: toString(number)})
  MERGE (a)-[link:LINKS]->(b)
  SET link.weight = number
}
FOREACH (_ IN CASE WHEN a.year > 2010 THEN [1] ELSE [] END | SET a.late = true);

MATCH (w:Work)
WHERE w.year >= 2001 AND (toLower(w.text) CONTAINS 'word' OR w.id IN ['1']) AND EXISTS { (w)-[:HAS]->() }
OPTIONAL MATCH (w)<-[link:LINKS]-(other:Work)
WITH w, count(DISTINCT other) AS others, sum(link.weight) AS total, avg(link.weight) AS mean,
     min(other.year) AS first, max(other.year) AS last, collect(other.id) AS ids
RETURN w {.id, .year}, others, total, mean, coalesce(first, last) AS year, size(ids) AS size,
       COUNT { (w)--() } AS degree, COLLECT { MATCH (w)-[:HAS]->(p) RETURN p.text } AS texts,
       [(w)-[:LINKS]->(b) | [b.id, elementId(b)]] AS links, [n IN w.numbers WHERE n IS NOT NULL | n / 2.0] AS halves
ORDER BY others DESC, w.id LIMIT 10;

CALL db.index.fulltext.queryNodes('part_text', 'word') YIELD node
RETURN node.text AS text LIMIT 3
UNION
MATCH (:Work {id: '1'})-[:LINKS*1..3]->(w) RETURN DISTINCT w.text AS text;

MATCH (p:Part) WITH p LIMIT 10 DETACH DELETE p RETURN count(*) AS done
