// Unhooks all results of a run. The heavy nodes are deleted later, outside the switch.
MATCH (r:Run {name: $run})
CALL (r) {
  MATCH (r)<-[trend:TREND]-()
  DELETE trend
}
CALL (r) {
  MATCH (e:Embedding {run: r.name})
  OPTIONAL MATCH ()-[has:HAS_EMBEDDING]->(e)
  DELETE has
  SET e:Discarded
  REMOVE e:Embedding, e.run
}
CALL (r) {
  MATCH (r)-[:HAS_PERIOD]->()-[:HAS_VECTORS]->(v)
  SET v:Discarded
  REMOVE v:Vectors
}
CALL (r) {
  MATCH (r)-[:HAS_PERIOD]->(t)
  DETACH DELETE t
}
