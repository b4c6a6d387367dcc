// The chunks of one period's vocabulary and vectors.
MATCH (:Run {name: $run})-[:HAS_PERIOD]->(:Period {name: $period})-[:HAS_VECTORS]->(v:Vectors)
RETURN v.first AS first, v.keys AS keys, v.counts AS counts, v.floats AS floats
