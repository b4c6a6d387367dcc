MATCH (d:MeshDescriptor)
RETURN collect([d.key, d.stated_name, d.stated_ui, d.name, d.ui,
                [(d)-[:HAS_CONCEPT]->(c) | c.tree_number]]) AS descriptors
