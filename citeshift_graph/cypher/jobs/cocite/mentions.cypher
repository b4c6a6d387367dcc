// One row for each work, with the paper, the paragraph and the sentence of each of its mentions.
UNWIND $works AS node
MATCH (w) WHERE id(w) = node
RETURN node, w.id AS id,
       [(w)<-[:MENTIONS]-(c)<-[:HAS_CONTEXT]-(p) | [id(p), c.paragraph, id(c)]] AS mentions
