UNWIND $rows AS row
MATCH (w) WHERE id(w) = row[0]
SET w.cluster = row[1]
