// name: read_members
// Each name, and those that have it as their root even if it is gone. With the ids of all that they match or must link to.
UNWIND $ids AS id
CALL (id) {
    MATCH (t:Item {workspace: $workspace, id: id}) RETURN t
    UNION MATCH (t:Thing {workspace: $workspace, root_id: id}) RETURN t
}
RETURN t {.id, .name, .kind, .root_id, .is_merged, .given_group, .leads_group} AS member,
       [(t)-[:RESEMBLES {decision: 'same'}]-(other) | other.id] AS same_ids,
       COLLECT { MATCH (other:Thing {workspace: $workspace, given_group: t.given_group}) RETURN other.id } AS given_ids;

// name: set_roots
// Returns the assertions of those whose root has changed.
UNWIND $rows AS row
MATCH (t:Item {workspace: $workspace, id: row.id})
WITH t, row, [(t)<-[:REFERS_TO]-(a) WHERE t.root_id <> row.root_id | a.id] AS assertion_ids
SET t += row
RETURN assertion_ids;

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
