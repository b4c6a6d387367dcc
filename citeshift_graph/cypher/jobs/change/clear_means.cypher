MATCH (:Run {name: $run})-[:HAS_PERIOD]->()<-[:CHANGED]-(w)
REMOVE w.change
