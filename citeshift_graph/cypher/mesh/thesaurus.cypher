MATCH (t:Thesaurus) RETURN t.year AS year, t.descriptors AS descriptors ORDER BY t.part
