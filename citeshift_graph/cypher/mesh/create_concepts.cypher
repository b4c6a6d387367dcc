UNWIND $rows AS row
CREATE (:MeshConcept {tree_number: row[0], ic: row[1]})
