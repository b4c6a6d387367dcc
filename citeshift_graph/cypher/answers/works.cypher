// What a story needs of each work itself.
UNWIND $ids AS id
MATCH (w:Publication {id: id})
RETURN id, w.label AS label, w.title AS title, w.doi AS doi, w.year AS year, w.authors AS authors,
       coalesce(w.retracted, false) AS retracted,
       [(w)<-[c:CITES]-(citer) | [citer.id, c.mentions]] AS citations,
       [(w)-[c:CHANGED {run: $run}]->(period:Period) | c {.*, period: period.name}] AS changes,
       head([(w)-[t:TREND]->(:Run {name: $run}) | t {.p, .q}]) AS trend
