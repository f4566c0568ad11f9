// name: read_answered
// The deleted and corrected assertions of the turns that some replies follow or cite.
UNWIND $ids AS id
MATCH (reply:Item {workspace: $workspace, id: id})
WITH reply, reply.session_id AS session, reply.position AS position
CALL (reply, session, position) {
    MATCH (reply)-[:ECHOES]->(t) RETURN t
    UNION
    MATCH (t:Episode {workspace: $workspace, user_key: $user, session_id: session}) WHERE t.position < position
    RETURN t ORDER BY t.workspace DESC, t.user_key DESC, t.session_id DESC, t.position DESC LIMIT 1
}
MATCH (t)-[:ASSERTS]->(a) WHERE a.is_deleted OR a.correction_json IS NOT NULL
RETURN collect(DISTINCT a.id) AS ids;

// name: read_named
// The user's latest deleted and corrected assertions whose object may share a word with the text.
// Words are matched by prefix, since Cypher has no stemmer.
MATCH (a:Assertion {workspace: $workspace, user_key: $user, is_revised: true})
WITH a, toLower(a.object) AS object
WHERE $text CONTAINS object
   OR any(word IN split(object, ' ') WHERE NOT word IN $stop_words AND $text CONTAINS left(word, $letters))
RETURN a.id AS id, a.slot AS slot, a.said_at AS said_at, a.assertion_json AS assertion_json
ORDER BY said_at DESC LIMIT $limit;

// name: read_live
// The assertions of some slots, and those of the user's last episodes, which the linker may not have placed yet.
CALL () {
    UNWIND $slots AS slot
    MATCH (a:Assertion {workspace: $workspace, slot: slot}) RETURN a
    UNION
    MATCH (e:Episode {workspace: $workspace, user_key: $user})
    USING INDEX e:Episode(workspace, user_key, position)
    WHERE e.position > ''
    WITH e ORDER BY e.workspace DESC, e.user_key DESC, e.position DESC LIMIT $episodes
    MATCH (e)-[:ASSERTS]->(a) WHERE a.slot IS NULL RETURN a
}
WITH a WHERE a.is_deleted IS NULL
RETURN a.said_at AS said_at, a.assertion_json AS assertion_json, a.correction_json AS correction_json
ORDER BY said_at DESC LIMIT $limit;
