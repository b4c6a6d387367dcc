// One row an article: its citing sentences, and the works at the positions of its reference list.
UNWIND $ids AS id
MATCH (a:Publication {id: id})
RETURN id,
       [(a)-[:HAS_CONTEXT]->(c) | [c.position, c.paragraph, c.text, c.starts, c.ends, c.refs]] AS contexts,
       [(a)-[r:CITES]->(w) | [w.id, r.refs, CASE WHEN $authors THEN w.authors END]] AS cites,
       CASE WHEN $all_sentences THEN head([(a)-[:HAS_SENTENCES]->(s) | s.texts]) END AS others
