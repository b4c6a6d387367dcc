// The thresholds that `cocite` and `titles` settled on.
OPTIONAL MATCH (f:CoCitationFrequencies)
OPTIONAL MATCH (b:Baseline) WHERE b.alike_above IS NOT NULL
RETURN f.min_count AS min_count, b.measure AS measure, b.alike_above AS alike_above,
       b.unlike_up_to AS unlike_up_to
