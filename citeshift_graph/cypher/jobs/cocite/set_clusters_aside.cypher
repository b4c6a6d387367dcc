MATCH (c:Cluster)
REMOVE c:Cluster
SET c:EarlierCluster
