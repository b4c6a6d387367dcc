// The works' ids, and as parallel lists the work, paper, paragraph and sentence of each of their mentions.
CALL () {
  UNWIND $nodes AS node
  MATCH (w)<-[:MENTIONS]-(c)<-[:HAS_CONTEXT]-(p) WHERE id(w) = node
  RETURN collect(node) AS works, collect(id(p)) AS papers,
         collect(c.paragraph) AS paragraphs, collect(id(c)) AS sentences
}
RETURN [works, papers, paragraphs, sentences] AS mentions,
       COLLECT { UNWIND $nodes AS node MATCH (w) WHERE id(w) = node RETURN [node, w.id] } AS ids
