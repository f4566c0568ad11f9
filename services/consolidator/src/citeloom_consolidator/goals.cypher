// name: read_messages
// The user's own messages among these episodes, and those after them, whose meaning a late arrival can change.
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id}) WHERE e.kind = 'message' AND e.role = 'user'
WITH collect(e) AS given, min(e.position) AS first
UNWIND given + COLLECT {
    MATCH (e:Episode {workspace: $workspace, user_key: $user})
    USING INDEX e:Episode(workspace, user_key, position)
    WHERE e.position > first
    WITH e ORDER BY e.workspace, e.user_key, e.position LIMIT $later
    WITH e WHERE e.kind = 'message' AND e.role = 'user' AND e.fresh_in IS NULL AND NOT e.id IN $ids
    RETURN e
} AS e
WITH e WHERE e.has_final_intents IS NULL AND NOT coalesce(e.skipped, '') IN ['recalled', 'transcript']
RETURN collect([
    e.id, e.position, e.speaker, left(e.text, $characters), e.intent_source_ids,
    [(e)-[edge:OUTDATED_BY]->() | [edge.start, edge.end]]
]) AS messages, collect([(e)-[:PURSUES]->(i) | i.id]) AS goal_ids;

// name: read_stale
// The goals that have lost a turn.
MATCH (owner:Item {workspace: $workspace, id: $owner_id})
RETURN coalesce(owner.stale_intent_ids, []) AS ids;

// name: drop_stale
MATCH (owner:Item {workspace: $workspace, id: $owner_id})
SET owner.stale_intent_ids = owner.stale_intent_ids[$count..];

// name: decay
MATCH (i:Intent {workspace: $workspace, user_key: $user})
WHERE i.position < $horizon AND i.status IN ['active', 'suspended']
SET i.status = 'decayed'
RETURN count(i) AS decayed;
