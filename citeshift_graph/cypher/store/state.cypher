MATCH (s:Store {product: 'citeshift'})
RETURN s.format AS format, s.facts AS facts, coalesce(s.loading, []) AS loading, coalesce(s.sources, []) AS sources
