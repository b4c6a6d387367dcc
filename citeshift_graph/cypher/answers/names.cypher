UNWIND $ids AS id
MATCH (w:Publication {id: id})
RETURN id, w.label AS label, w.title AS title
