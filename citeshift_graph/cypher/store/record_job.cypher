MERGE (j:Job {name: $job.name}) SET j = $job
