UNWIND $rows AS node
MATCH (e:Staged) WHERE elementId(e) = node
MATCH (w:Publication {id: e.work})
CREATE (w)-[:HAS_EMBEDDING]->(e)
SET e:Embedding, e.run = $run
REMOVE e:Staged, e.work
