UNWIND $rows AS element MATCH (p) WHERE elementId(p) = element REMOVE p.id
