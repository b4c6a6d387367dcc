MATCH (s:Store) SET s += $properties
