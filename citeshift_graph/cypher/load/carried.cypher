// All but the evidence and the MeSH tree, which a bulk load makes anew.
MATCH (n) WHERE NOT (n:Record OR n:MeshConcept OR n:MeshDescriptor)
RETURN labels(n) AS labels, properties(n) AS properties, EXISTS { (n)--() } AS linked
