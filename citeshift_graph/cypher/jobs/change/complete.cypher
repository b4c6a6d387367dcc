MATCH (r:Run {name: $run})
SET r.status = 'complete', r.settings = $settings, r.facts = $facts
