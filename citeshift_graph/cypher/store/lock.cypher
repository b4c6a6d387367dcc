MATCH (l:WriteLock) SET l.held = true REMOVE l.held
