UNWIND $rows AS row
MATCH (w:Publication {id: row.work})
MATCH (:Run {name: $run})-[:HAS_PERIOD]->(t:Period {name: row.period})
CREATE (w)-[c:CHANGED {run: $run}]->(t)
SET c += row.values
