// name: episode_session
// A conversation's last turns, and the turns around one.
CREATE INDEX episode_session IF NOT EXISTS FOR (n:Episode) ON (n.workspace, n.user_key, n.session_id, n.position);

// name: chat_turn_session
// The same for the turns that chat keeps out of long-term memory.
CREATE INDEX chat_turn_session IF NOT EXISTS FOR (n:ChatTurn) ON (n.workspace, n.user_key, n.session_id, n.position);

// name: await_indexes
CALL db.awaitIndexes(300);
