// The lock is a node of its own because its holder's other transactions write to the Store.
MERGE (s:Store {product: 'citeshift'})
ON CREATE SET s.format = $format, s.facts = 0
MERGE (:WriteLock {product: s.product})
