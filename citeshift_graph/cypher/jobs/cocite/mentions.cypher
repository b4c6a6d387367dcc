// As parallel lists, the work, paper, paragraph and sentence of each mention of these works.
UNWIND $nodes AS node
MATCH (w)<-[:MENTIONS]-(c)<-[:HAS_CONTEXT]-(p) WHERE id(w) = node
RETURN [collect(node), collect(id(p)), collect(c.paragraph), collect(id(c))] AS mentions
