UNWIND $rows AS key MATCH (d:MeshDescriptor {key: key}) DETACH DELETE d
