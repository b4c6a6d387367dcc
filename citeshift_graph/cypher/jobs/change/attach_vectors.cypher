UNWIND $rows AS node
MATCH (v:Staged) WHERE elementId(v) = node
MATCH (:Run {name: $run})-[:HAS_PERIOD]->(t:Period {name: v.period})
CREATE (t)-[:HAS_VECTORS]->(v)
SET v:Vectors
REMOVE v:Staged, v.period
