UNWIND $rows AS row
CREATE (c:Cluster)
SET c = row
