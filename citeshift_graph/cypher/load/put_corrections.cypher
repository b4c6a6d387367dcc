UNWIND $rows AS row
MERGE (c:Correction {first: row.first, second: row.second})
SET c.same = row.same
