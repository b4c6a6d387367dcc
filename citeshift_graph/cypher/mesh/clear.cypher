MATCH (n:Thesaurus|MeshConcept) DETACH DELETE n
