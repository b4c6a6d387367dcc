// Where most of the citing articles appeared. Sources differ in letter case.
MATCH (p:Publication) WHERE p.loaded AND p.venue IS NOT NULL AND ((p)-[:CITES]->() OR (p)-[:HAS_CONTEXT]->())
WITH toLower(p.venue) AS name, max(p.venue) AS venue, count(*) AS articles
RETURN venue, articles
ORDER BY articles DESC, name
LIMIT 5
