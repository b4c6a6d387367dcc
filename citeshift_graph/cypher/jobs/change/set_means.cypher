// Sorted, so that the sum is rounded the same way every time.
MATCH (:Run {name: $run})-[:HAS_PERIOD]->(t)<-[c:CHANGED]-(w)
WITH w, c ORDER BY t.first_year
WITH w, avg(c.score) AS mean
SET w.change = mean
