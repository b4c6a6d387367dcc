// Deletes some of what a replaced or an interrupted run left behind.
MATCH (n:Staged|Discarded)
WITH n LIMIT 5000
DETACH DELETE n
RETURN count(*) AS done
