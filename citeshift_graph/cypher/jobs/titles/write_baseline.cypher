// One node for each measure, with a value for each draw of a pair never co-cited, and the distinct `pairs`.
// The measure that decided `relation` also has the cut-offs, `alike_above` and `unlike_up_to`.
OPTIONAL MATCH (old:Baseline)
DELETE old
WITH count(*) AS cleared
UNWIND $rows AS row
CREATE (baseline:Baseline)
SET baseline = row
