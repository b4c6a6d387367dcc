UNWIND $rows AS id
MATCH (a:Publication {id: id})
RETURN id,
       COLLECT {
         MATCH (a)-[:HAS_CONTEXT]->(c)
         RETURN [c.text, coalesce(c.section, ''), c.paragraph, c.position, c.starts, c.ends, c.refs]
         ORDER BY c.position
       } AS contexts,
       [(a)-[:HAS_SENTENCES]->(s) | coalesce(s.texts, [])][0] AS sentences
