// Every article that has citing sentences.
MATCH (a:Publication)
WHERE a.loaded AND EXISTS { (a)-[:HAS_CONTEXT]->() }
RETURN a.id AS id, a.year AS year, a.authors AS authors, EXISTS { (a)-[:HAS_SENTENCES]->() } AS all_sentences
