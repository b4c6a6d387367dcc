MATCH ()-[pair:CO_CITED]->()
WITH pair LIMIT 25000
DELETE pair
RETURN count(*) AS done
