UNWIND $rows AS row
MATCH (a:Publication {id: row[0]}), (w:Publication {id: row[1]})
CREATE (a)-[c:CITES]->(w)
SET c = row[2]
FOREACH (context IN [(a)-[:HAS_CONTEXT]->(x) WHERE any(ref IN x.refs WHERE ref IN row[2].refs) | x] |
  CREATE (context)-[:MENTIONS]->(w))
