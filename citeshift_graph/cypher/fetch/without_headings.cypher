// The citing articles that have no MeSH headings, each by the id that Europe PMC finds best; null if none.
MATCH (article:Publication)
WHERE EXISTS { (article)-[:CITES]->() } AND NOT EXISTS { (article)-[:INDEXED_WITH]->() }
RETURN coalesce(article.pmid, article.pmcid, article.doi) AS id
