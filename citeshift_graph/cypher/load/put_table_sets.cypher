UNWIND $rows AS row MERGE (t:TableSet {name: row[0]}) SET t.folder = row[1]
