// The work itself is among them: a reference to itself has no edge, but may now turn out to be another work.
UNWIND $rows AS row
MATCH (w:Publication {id: row.id})
UNWIND [w] + COLLECT { MATCH (w)<-[:CITES]-(a) RETURN a } AS article
MATCH (r:Record {hash: article.references_from})
WHERE any(hash IN r.references WHERE hash IN row.hashes)
RETURN DISTINCT article.id AS id, properties(r) AS record
