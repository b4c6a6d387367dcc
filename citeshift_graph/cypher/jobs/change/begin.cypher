// A new name shows as incomplete from now on. A complete run of this name stands until it is replaced.
MERGE (r:Run {name: $run})
WITH r WHERE r.status IS NULL OR r.status <> 'complete'
SET r.status = 'incomplete', r.settings = $settings, r.facts = $facts
