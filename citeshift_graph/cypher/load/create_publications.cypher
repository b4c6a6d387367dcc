UNWIND $rows AS row CREATE (p:Publication) SET p = row
