// name: read_last_written
// When the user's latest episode was written. There is no row if they have no memory, or while it is being erased.
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
RETURN head(COLLECT {
    MATCH (e:Episode {workspace: $workspace, user_key: $user}) WHERE e.position > ''
    RETURN e.written_at ORDER BY e.workspace DESC, e.user_key DESC, e.position DESC LIMIT 1
}) AS written_at;

// name: find_memory_entities
// The user's entities whose names may stand in a text, which is given as $words. Each begins with one of $starts.
// One with a bracket or a comma may be named by what comes before that. Nothing is found while the user is being erased.
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
RETURN COLLECT {
    UNWIND $starts AS start
    CALL (start) {
        MATCH (t:Thing {workspace: $workspace}) WHERE t.forwards STARTS WITH start
        RETURN t LIMIT $per_start
    }
    WITH DISTINCT t
    WHERE $words CONTAINS substring(t.forwards, size($user))
       OR (EXISTS { (t)<-[:ABOUT]-() } AND any(sign IN [' (', ', '] WHERE t.name CONTAINS sign))
    WITH t, COLLECT { MATCH (same:Thing {workspace: $workspace, root_id: t.root_id}) RETURN same } AS group
    RETURN {
        name: t.name,
        voices: [same IN group WHERE EXISTS { (same)<-[:SPOKEN_BY]-() } | same.name],
        about: COLLECT { UNWIND group AS same MATCH (same)<-[:ABOUT]-(e) RETURN e.id LIMIT $per_entity },
        mentions: COLLECT { UNWIND group AS same MATCH (same)<-[:MENTIONS]-(e) RETURN e.id LIMIT $per_entity + 1 },
        same_as: COLLECT { UNWIND group AS same MATCH (same)-[:SAME_AS]->(n) RETURN DISTINCT n.id }
    }
} AS entities;
