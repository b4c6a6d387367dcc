UNWIND $ids AS id
MATCH (p:Publication {id: id})
RETURN collect(p {.id, .references_from, .headings_from, element: elementId(p),
                  citers: COUNT { (p)<-[:CITES]-() }}) AS nodes
