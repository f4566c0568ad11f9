// name: write_assertions
// The user's correction and the linker's slot are left as they are. One whose fact the user has deleted stays deleted.
// It returns no keys, since those of an assertion never change.
UNWIND $rows AS row
MATCH (source:Item {workspace: $workspace, id: row.source_id})
MERGE (a:Item {workspace: $workspace, id: row.properties.id})
SET a:Assertion:Evidence:Memory, a += row.properties,
    a.is_deleted = CASE WHEN row.properties.id IN source.forgotten_ids THEN true ELSE a.is_deleted END
MERGE (source)-[:ASSERTS]->(a);

// name: record_extractions
UNWIND $extractions AS extraction
MATCH (e:Item {workspace: $workspace, id: extraction.id})
SET e += extraction;
