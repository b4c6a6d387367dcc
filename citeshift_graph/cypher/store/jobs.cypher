MATCH (j:Job|Run)
RETURN CASE WHEN j:Run THEN 'change' ELSE j.name END AS command,
       j.name AS name, j.status AS status, j.settings AS settings, j.facts AS facts
ORDER BY command, name
