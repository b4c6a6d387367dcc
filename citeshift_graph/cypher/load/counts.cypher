RETURN COUNT { MATCH (p:Publication) WHERE p.loaded = true } AS articles,
       COUNT { MATCH (:Publication) } AS works,
       COUNT { MATCH ()-[:CITES]->() } AS citations,
       COUNT { MATCH (:Context) } AS contexts
