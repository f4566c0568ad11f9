// name: read_summary
MATCH (s:Item {workspace: $workspace, id: $id})
RETURN s.summary_json AS summary_json, s.signature AS signature;

// name: write_summary
// Its other edges are its maker's, and stay.
MERGE (s:Item {workspace: $workspace, id: $id})
SET s:Summary:Memory, s += $properties
FOREACH (old IN [(s)-[old:DRAWS_ON]->() | old] | DELETE old);

// name: delete_summaries
UNWIND $ids AS id
MATCH (s:Item {workspace: $workspace, id: id})
DETACH DELETE s
RETURN count(*) AS deleted;
