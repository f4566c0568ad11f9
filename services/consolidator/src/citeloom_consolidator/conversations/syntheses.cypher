// name: find_restart
// The start of the last synthesis that a change at $position leaves whole.
MATCH (e:Episode {workspace: $workspace, conversation_id: $conversation_id})
WHERE e.position < $position AND (e)-[:SYNTHESIZED_BY]->()
WITH e ORDER BY e.workspace DESC, e.conversation_id DESC, e.position DESC LIMIT 1
MATCH (e)-[:SYNTHESIZED_BY]->(s)
RETURN s.position AS position;

// name: read_turns
// A greeting names whoever speaks, and so that says nothing of the matter.
MATCH (e:Episode {workspace: $workspace, conversation_id: $conversation_id}) WHERE e.position >= $position
WITH e ORDER BY e.workspace, e.conversation_id, e.position LIMIT $limit
RETURN collect(e {
    .id, .position, .role, text: left(e.text, $characters),
    concepts: [(e)<-[tag:TAGS]-(c) WHERE NOT coalesce(e.skipped, '') IN ['recalled', 'transcript'] | [c.id, tag.phrase]],
    entity_ids: [(e)-[:MENTIONS]->(named) WHERE NOT (named)<-[:SPOKEN_BY]-() | named.root_id],
    syntheses: [(e)-[:SYNTHESIZED_BY]->(s) | s {.id, .size, .is_chained}]
}) AS turns;

// name: link_turns
MATCH (s:Item {workspace: $workspace, id: $id})
SET s:Synthesis, s.position = $position, s.session_id = $session_id, s.is_chained = false
FOREACH (old IN [(s)<-[old:SYNTHESIZED_BY]-() | old] | DELETE old)
WITH s
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
CREATE (e)-[:SYNTHESIZED_BY]->(s);
