// The sentences that cite each work, in an order that does not depend on how they were loaded.
UNWIND $nodes AS node
MATCH (w) WHERE id(w) = node
CALL (w) {
  MATCH (w)<-[:MENTIONS]-(c)<-[:HAS_CONTEXT]-(citer)
  WITH c ORDER BY citer.id, c.position
  RETURN collect(id(c)) AS sentences
}
RETURN collect([node, sentences]) AS found
