// name: read_assertions
// With the roots of each one's subject and value.
UNWIND $ids AS id
MATCH (a:Item {workspace: $workspace, id: id})
RETURN id, a.user_key AS user, a.assertion_json AS assertion_json, a.correction_json AS correction_json, a.slot AS slot,
       [(a)-[edge:REFERS_TO]->(t) | [edge.role, t.root_id]] AS roots;

// name: set_slots
UNWIND $rows AS row
MATCH (a:Item {workspace: $workspace, id: row.id})
SET a += row;
