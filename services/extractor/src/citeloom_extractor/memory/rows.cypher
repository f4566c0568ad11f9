// name: write_assertions
// The user's correction and the linker's slot are left as they are. One whose fact the user has deleted stays deleted.
// It returns no keys, since those of an assertion never change.
UNWIND $rows AS row
MATCH (teller:Item {workspace: $workspace, id: row.teller_id})
WHERE NOT row.properties.id IN coalesce(teller.forgotten_ids, [])
MERGE (a:Item {workspace: $workspace, id: row.properties.id})
SET a:Assertion:Evidence:Memory, a += row.properties
MERGE (teller)-[:ASSERTS]->(a);
