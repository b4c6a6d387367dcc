// The jobs that were built on the pairs lose their results and keep their settings.
MATCH (j:Job) WHERE j.name IN ['titles', 'cluster']
SET j.status = $status
WITH count(*) AS cleared
MATCH (baseline:Baseline)
DELETE baseline
