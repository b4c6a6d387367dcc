UNWIND $rows AS row CREATE (t:Thesaurus) SET t = row
