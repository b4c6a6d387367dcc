// Each measure's values on the pairs that were never co-cited.
MATCH (baseline:Baseline)
RETURN baseline.measure AS measure, baseline.values AS values, baseline.pairs AS pairs
