RETURN [hash IN $hashes | COLLECT { MATCH (r:Record {hash: hash}) RETURN r.work }[0]] AS works
