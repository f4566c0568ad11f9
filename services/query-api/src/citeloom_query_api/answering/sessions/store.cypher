// name: visit_session
// Makes the session if it is absent. A pause longer than $pause_seconds ends one visit and begins the next.
WITH datetime({timezone: 'Z'}) AS now, COLLECT {
    MATCH (other:Item {workspace: $workspace}) WHERE other.id STARTS WITH $prefix
    RETURN max(other.active_at)
} AS latest
MERGE (s:Item {workspace: $workspace, id: $id})
ON CREATE SET s:Session, s.session_id = $session_id, s.user_id = $user_id, s.created_at = now, s.active_at = now,
              s.last_visit = coalesce(latest[0], now)
SET s.last_visit = CASE WHEN s.active_at + duration({seconds: $pause_seconds}) < now THEN s.active_at ELSE s.last_visit END
SET s.active_at = now, s.title = coalesce($title, s.title, $default_title);

// name: read_sessions
// One user's, the latest first, or only the one with $id.
MATCH (s:Item {workspace: $workspace})
WHERE s.id STARTS WITH coalesce($id, $prefix)
WITH s, s.active_at + duration({seconds: $pause_seconds}) < datetime() AS is_paused
RETURN s {id: s.session_id, .user_id, .title, created_at: toString(s.created_at), active_at: toString(s.active_at),
          last_visit: toString(CASE WHEN is_paused THEN s.active_at ELSE s.last_visit END)} AS session
ORDER BY s.active_at DESC, s.id;

// name: add_item
// The label comes from a closed set in the code.
MATCH (s:Item {workspace: $workspace, id: $session})
MERGE (n:Item {workspace: $workspace, id: $id})
ON CREATE SET n.created_at = datetime({timezone: 'Z'})
SET n:$($label), n += $properties
MERGE (s)-[:HOLDS]->(n);

// name: add_saved_copy
// Returns the documents that speak of some entities and papers, since the copy has their names.
MATCH (n:Item {workspace: $workspace, id: $holder})
CREATE (n)-[:SAVED]->(:Item:SavedAnswer {workspace: $workspace, id: $id, json: $json})
RETURN COLLECT {
    UNWIND $named_ids AS id
    MATCH (named:Item {workspace: $workspace, id: id})
    OPTIONAL MATCH (p:Item {workspace: $workspace, id: named.paper_id})
    WITH coalesce(p.document_ids[0], named.document_ids[0],
                  head(COLLECT { MATCH (named)<-[:REFERS_TO]-(m) RETURN m.source_id LIMIT 1 })) AS source_id
    WHERE source_id IS NOT NULL
    RETURN source_id
} AS source_ids;

// name: read_items
// The items of one kind in the sessions whose ids start with $sessions, oldest first unless $newest_first.
// A saved copy is hidden as soon as the erasure of one of its sources has begun.
MATCH (s:Item {workspace: $workspace})
WHERE s.id STARTS WITH $sessions
MATCH (s)-[:HOLDS]->(n)
WHERE $label IN labels(n) AND n.id > $after[0] AND ($id IS NULL OR n.id = $id)
WITH s, n ORDER BY CASE WHEN $newest_first THEN n.id END DESC, n.id LIMIT $limit
RETURN n {.*, session_id: s.session_id, created_at: toString(n.created_at)} AS item, [n.id] AS sort_key, head([
    (n)-[:SAVED]->(copy) WHERE NOT (copy)-[:DRAWS_ON]->({topic: 'source.deleted'}) | copy.json
]) AS saved;

// name: delete_items
// A batch of a session's items, or the one with $id. With them go the answers that repeat them.
MATCH (:Item {workspace: $workspace, id: $session})-[:HOLDS]->(n)
WHERE $id IS NULL OR n.id = $id
WITH n LIMIT $limit
WITH collect(n) AS items
FOREACH (copy IN COLLECT { UNWIND items AS n MATCH (n)-[:SAVED|DRAWS_ON]-(copy) RETURN DISTINCT copy } | DETACH DELETE copy)
FOREACH (n IN items | DETACH DELETE n)
RETURN size(items) AS deleted;

// name: delete_session
MATCH (s:Item {workspace: $workspace, id: $session})
DETACH DELETE s;
