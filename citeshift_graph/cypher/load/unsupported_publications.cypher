// A work is in the graph while it has a record of its own or is cited.
UNWIND $rows AS element
MATCH (p:Publication) WHERE elementId(p) = element AND p.loaded IS NULL AND NOT (p)<-[:CITES]-()
RETURN element
