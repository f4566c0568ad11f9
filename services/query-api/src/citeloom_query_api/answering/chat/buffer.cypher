// name: read_last_turns
// A session's messages before a position, newest first: its episodes, and the turns that are in the buffer alone.
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
CALL () {
    MATCH (t:Episode {workspace: $workspace, user_key: $user, session_id: $session_id})
    USING INDEX t:Episode(workspace, user_key, session_id, position)
    WHERE t.position < $before AND t.kind = 'message' AND t.role IN ['user', 'assistant']
    RETURN t ORDER BY t.workspace DESC, t.user_key DESC, t.session_id DESC, t.position DESC LIMIT $limit
    UNION ALL
    MATCH (t:ChatTurn {workspace: $workspace, user_key: $user, session_id: $session_id})
    USING INDEX t:ChatTurn(workspace, user_key, session_id, position)
    WHERE t.position < $before
    RETURN t
}
RETURN t {.role, .text, .speaker, id: t.episode_id, node_id: t.id, occurred_at: toString(t.occurred_at),
          kept: CASE WHEN t:Episode THEN 'memory' ELSE 'buffer' END} AS turn,
       t.original_text IS NOT NULL AS has_blanks, [(t)-[o:OUTDATED_BY]->() | [o.start, o.end, o.wording]] AS outdated
ORDER BY t.position DESC LIMIT $limit;

// name: list_buffered_turns
// A page of those that one user has in the buffer alone, of all their sessions.
MATCH (t:Item {workspace: $workspace})
WHERE t.id STARTS WITH $prefix AND t.id > $after
RETURN t {.role, .speaker, id: t.episode_id, node_id: t.id, occurred_at: toString(t.occurred_at),
          text: coalesce(t.original_text, t.text), kept: 'buffer'} AS turn, t.session_id AS session_id
ORDER BY t.workspace, t.id LIMIT $limit;

// name: trim_buffer
// All but the newest $keep turns that are in the buffer alone, with the copies of their words.
MATCH (t:ChatTurn {workspace: $workspace, user_key: $user, session_id: $session_id})
WHERE t.position IS NOT NULL
WITH t ORDER BY t.position DESC SKIP $keep
WITH collect(t) AS turns
FOREACH (n IN turns + COLLECT { UNWIND turns AS t MATCH (t)<-[:DRAWS_ON]-(copy) RETURN copy } | DETACH DELETE n);
