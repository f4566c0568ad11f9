// name: find_session
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
MATCH (e:Episode {workspace: $workspace, user_key: $user, session_id: $session_id})
USING INDEX e:Episode(workspace, user_key, session_id, position)
WHERE e.position > ''
RETURN e.id AS id LIMIT 1;

// name: list_sessions
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
MATCH (c:Conversation {workspace: $workspace, user_key: $user})
WHERE c.position < $before AND c.session_id IS NOT NULL AND c.turns > 0 AND coalesce(c.is_open = $is_open, true)
WITH c ORDER BY c.workspace DESC, c.user_key DESC, c.position DESC LIMIT $limit
RETURN c.session_id AS id, c.is_open AS is_open, c.turns AS turns, toString(c.ended_at) AS ended_at,
       head([(c)-[:SUMMARISED_BY]->(s) | s.summary_json]) AS summary_json, [c.position] AS sort_key;

// name: list_syntheses
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
MATCH (s:Synthesis {workspace: $workspace, user_key: $user})
WHERE s.position < $before AND ($session_id IS NULL OR s.session_id = $session_id)
WITH s ORDER BY s.workspace DESC, s.user_key DESC, s.position DESC LIMIT $limit
RETURN s.summary_json AS summary_json, s.session_id AS session_id, [s.position] AS sort_key,
       [(s)<-[:SYNTHESIZED_BY]-(e) | [e.position, e.episode_id]] AS turns,
       head([(s)-[:EXTENDS]->(earlier) | earlier.id]) AS extends;
