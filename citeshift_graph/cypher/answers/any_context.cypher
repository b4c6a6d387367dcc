MATCH (:Context) RETURN true AS found LIMIT 1
