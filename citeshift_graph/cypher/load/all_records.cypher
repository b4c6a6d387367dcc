MATCH (r:Record) RETURN properties(r) AS record
