UNWIND $rows AS row MATCH (r:Record {hash: row[0]}) SET r += row[1]
