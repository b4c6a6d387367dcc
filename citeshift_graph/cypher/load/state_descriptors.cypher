UNWIND $rows AS row
MERGE (d:MeshDescriptor {key: row.key})
SET d.stated_name = CASE WHEN row.stated_name < d.stated_name THEN row.stated_name
                         ELSE coalesce(d.stated_name, row.stated_name) END,
    d.stated_ui = CASE WHEN row.stated_ui < d.stated_ui THEN row.stated_ui
                       ELSE coalesce(d.stated_ui, row.stated_ui) END
