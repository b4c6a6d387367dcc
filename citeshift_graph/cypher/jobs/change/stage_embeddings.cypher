UNWIND $rows AS row
CREATE (e:Staged {period: $period, work: row.work, citers: row.citers, mentions: row.mentions})
WITH e, row
CALL db.create.setNodeVectorProperty(e, 'vector', row.vector)
RETURN collect(elementId(e)) AS nodes
