// pairs[i] pairs were co-cited counts[i] times. Those below min_count have no edge.
MERGE (f:CoCitationFrequencies)
SET f = {counts: $counts, pairs: $pairs, min_count: $min_count}
