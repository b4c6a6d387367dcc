UNWIND $ids AS id
MATCH (w:Publication {id: id})
RETURN id, [(w)-[pair:CO_CITED]->(other) WHERE $relation IS NULL OR pair.relation = $relation
            | [other.id, properties(pair)]] AS partners
