// name: find_turns
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id})
RETURN t {.id, .text, .role, .session_id, .position, .wording, .is_partial} AS turn;

// name: put_buffered_turn
MERGE (t:Item {workspace: $workspace, id: $id})
SET t:ChatTurn:Memory, t += $properties;

// name: describe_reply
// An episode that is a reply is erased with any episode that it ECHOES.
MATCH (reply:Item {workspace: $workspace, id: $id})
SET reply.wording = $wording, reply.is_partial = $is_partial
WITH reply
UNWIND $echoed_ids AS id
MATCH (echoed:Item {workspace: $workspace, id: id})
MERGE (reply)-[:ECHOES]->(echoed);
