MATCH (j:Job) WHERE j.name IN $names DELETE j
