UNWIND $rows AS row CREATE (s:Shelf) SET s = row
