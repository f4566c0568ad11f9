// name: find_recent_session
// The session in which the user last said this text since a position. Of episodes, only the newest are read.
CALL () {
    MATCH (t:Episode {workspace: $workspace, user_key: $user})
    USING INDEX t:Episode(workspace, user_key, position)
    WHERE t.position > $since AND t.position < $before
    RETURN t ORDER BY t.workspace DESC, t.user_key DESC, t.position DESC LIMIT $limit
    UNION ALL
    MATCH (t:ChatTurn {workspace: $workspace, user_key: $user})
    USING INDEX t:ChatTurn(workspace, user_key, session_id, position)
    WHERE t.session_id IS NOT NULL AND t.position > $since
    RETURN t
}
WITH t WHERE t.text = $text AND t.role = 'user' AND coalesce(t.context_key, '') = coalesce($context_key, '')
RETURN t.episode_id AS id, t.session_id AS session_id
ORDER BY t.position DESC LIMIT 1;

// name: read_last_two
// A session's last two messages between two positions, newest first.
CALL () {
    MATCH (t:Episode {workspace: $workspace, user_key: $user, session_id: $session_id})
    USING INDEX t:Episode(workspace, user_key, session_id, position)
    WHERE t.position > $since AND t.position < $before
    RETURN t ORDER BY t.workspace DESC, t.user_key DESC, t.session_id DESC, t.position DESC LIMIT 2
    UNION ALL
    MATCH (t:ChatTurn {workspace: $workspace, user_key: $user, session_id: $session_id})
    USING INDEX t:ChatTurn(workspace, user_key, session_id, position)
    WHERE t.position > $since
    RETURN t
}
RETURN t {.id, .episode_id, .role, .text, .speaker, .is_partial, .resent_as, .context_key,
          kept: CASE WHEN t:Episode THEN 'memory' ELSE 'buffer' END} AS turn
ORDER BY t.position DESC LIMIT 2;

// name: note_resend
MATCH (t:Item {workspace: $workspace, id: $id})
SET t.resent_as = $message_id;
