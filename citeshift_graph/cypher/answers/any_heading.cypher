MATCH (:Publication)-[:INDEXED_WITH]->(:MeshDescriptor)-[:HAS_CONCEPT]->() RETURN true AS found LIMIT 1
