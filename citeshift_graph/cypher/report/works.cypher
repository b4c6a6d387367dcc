UNWIND $ids AS id
MATCH (w:Publication {id: id})
RETURN id, w.label AS label, w.title AS title, w.year AS year, w.doi AS doi,
       COUNT { (w)<-[:CITES]-() } AS citers, w.retracted AS retracted
