UNWIND $rows AS id
MATCH (a:Publication {id: id})
RETURN id, [(a)-[c:CITES]->(w) | [w.id, c.refs]] AS cites
