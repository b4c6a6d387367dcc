MATCH (r:Run {name: $run})
UNWIND $rows AS row
MATCH (w:Publication {id: row.work})
CREATE (w)-[t:TREND {run: $run}]->(r)
SET t += row.values
