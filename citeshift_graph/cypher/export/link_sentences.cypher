// Walks each first work's sentences once for all of its links.
UNWIND $rows AS row
MATCH (a:Publication {id: row.first})
CALL (a, row) {
  MATCH (a)<-[:MENTIONS]-(c)-[:MENTIONS]->(b) WHERE b.id IN row.seconds
  MATCH (c)<-[:HAS_CONTEXT]-(p)
  WITH b, p, c ORDER BY c.position
  WITH b, p, collect(c)[0] AS c ORDER BY coalesce(p.year, 0) DESC, p.id
  WITH b, collect([p, c])[..$each] AS latest
  UNWIND latest AS found
  RETURN b, found[0] AS p, found[1] AS c
}
WITH a, b, p, c, [(p)-[r:CITES]->(a) | r.refs][0] + [(p)-[r:CITES]->(b) | r.refs][0] AS refs
WITH a, b, p, c, [i IN range(0, size(c.refs) - 1) WHERE c.refs[i] IN refs] AS spans
RETURN a.id AS first, b.id AS second, p.id AS citing_id, p.label AS citing, p.year AS year, c.text AS text,
       [i IN spans | c.starts[i]] AS starts, [i IN spans | c.ends[i]] AS ends
