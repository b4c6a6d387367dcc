MATCH (c:Cluster|EarlierCluster)
DELETE c
WITH count(*) AS clusters WHERE clusters > 0
MATCH (p:Publication) WHERE p.cluster IS NOT NULL OR p.earlier_cluster IS NOT NULL
REMOVE p.cluster, p.earlier_cluster
