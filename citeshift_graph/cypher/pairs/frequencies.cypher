MATCH (f:CoCitationFrequencies)
UNWIND range(0, size(f.counts) - 1) AS i
RETURN f.counts[i] AS count, f.pairs[i] AS pairs, f.counts[i] >= f.min_count AS kept
ORDER BY count
