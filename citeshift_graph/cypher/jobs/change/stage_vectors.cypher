UNWIND $rows AS row
CREATE (v:Staged {period: $period})
SET v += row
RETURN collect(elementId(v)) AS nodes
