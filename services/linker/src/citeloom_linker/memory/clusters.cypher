// name: read_members
// Each thing, and those that have it as their root, which may be gone. With all that they are or should be grouped with.
UNWIND $ids AS id
CALL (id) {
    MATCH (t:Item {workspace: $workspace, id: id}) RETURN t
    UNION MATCH (t:Thing {workspace: $workspace, root_id: id}) RETURN t
}
RETURN t {.id, .name, .root_id, .is_merged, .given_group, .leads_group} AS member,
       [(t)-[:RESEMBLES {decision: 'same'}]-(other) | other.id] AS same_ids,
       COLLECT { MATCH (other:Thing {workspace: $workspace, given_group: t.given_group}) RETURN other.id } AS given_ids;

// name: set_roots
// Returns the assertions of those whose root has changed.
UNWIND $rows AS row
MATCH (t:Item {workspace: $workspace, id: row.id})
WITH t, row, [(t)<-[:REFERS_TO]-(a) WHERE t.root_id <> row.root_id | a.id] AS assertion_ids
SET t += row
RETURN assertion_ids;
