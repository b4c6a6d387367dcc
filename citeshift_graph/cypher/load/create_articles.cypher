UNWIND $rows AS row
MATCH (a:Publication {id: row.id})
CALL (a, row) {
  UNWIND range(0, size(row.cites) - 1) AS place
  MATCH (w:Publication {id: row.cites[place][0]})
  CREATE (a)-[c:CITES]->(w)
  SET c = row.cites[place][1]
  WITH w, place ORDER BY place
  RETURN collect(w) AS cited
}
FOREACH (context IN row.contexts |
  CREATE (a)-[:HAS_CONTEXT]->(c:Context)
  SET c = context[0]
  FOREACH (w IN [place IN context[1] | cited[place]] | CREATE (c)-[:MENTIONS]->(w)))
FOREACH (texts IN row.sentences | CREATE (a)-[:HAS_SENTENCES]->(:Sentences {texts: texts}))
