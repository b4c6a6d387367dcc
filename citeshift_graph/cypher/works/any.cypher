MATCH (p:Publication) RETURN p.id AS id LIMIT 1
