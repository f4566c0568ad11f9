// name: find_turns
// A reply stored before `reply_json` has its JSON in `wording`, unless the parser has put its own digest there.
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id})
RETURN t {.id, .role, .session_id, .position, .is_partial,
          wording: coalesce(t.reply_json, CASE WHEN t.wording STARTS WITH '{' THEN t.wording END),
          text: CASE t.role WHEN 'user' THEN coalesce(t.original_text, t.text) ELSE t.text END} AS turn;

// name: put_buffered_turn
MERGE (t:Item {workspace: $workspace, id: $id})
SET t:ChatTurn:Memory, t += $properties;

// name: describe_reply
// An episode that is a reply is erased with any episode that it ECHOES.
MATCH (reply:Item {workspace: $workspace, id: $id})
SET reply.reply_json = $wording, reply.is_partial = $is_partial
WITH reply
UNWIND $echoed_ids AS id
MATCH (echoed:Item {workspace: $workspace, id: id})
MERGE (reply)-[:ECHOES]->(echoed);

// name: note_context
MATCH (t:Item {workspace: $workspace, id: $id})
SET t.context_key = $context_key;
