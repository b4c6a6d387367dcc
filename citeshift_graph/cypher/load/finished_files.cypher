MATCH (f:File) WHERE f.digest IN $digests
RETURN collect(f.digest) AS digests
