// name: read_marks
MATCH (d:DirtyKeys {workspace: $workspace, source_id: $source_id, kind: $kind})
RETURN d.id AS id, d.keys AS keys;
