// Each sentence's text, and where its citations stand.
UNWIND $nodes AS node
MATCH (c) WHERE id(c) = node
RETURN collect([node, [c.text, coalesce(c.starts, []), coalesce(c.ends, [])]]) AS found
