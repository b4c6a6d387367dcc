MATCH ()-[c:CO_CITED]->() RETURN c.relation AS relation, count(*) AS pairs ORDER BY relation
