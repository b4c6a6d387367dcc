MATCH (r:Run {name: $run})
UNWIND $rows AS row
CREATE (r)-[:HAS_PERIOD]->(t:Period {run: $run})
SET t += row
