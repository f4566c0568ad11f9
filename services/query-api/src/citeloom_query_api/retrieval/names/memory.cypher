// name: find_things
// The things whose names may stand in a text, which is given as $words. Each has one of $starts as its first words.
// One with a bracket or a comma may be named by what comes before that. Nothing is found while the user is being erased.
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
RETURN COLLECT {
    MATCH (e:Episode {workspace: $workspace, user_key: $user}) WHERE e.position > ''
    RETURN e.written_at ORDER BY e.workspace DESC, e.user_key DESC, e.position DESC LIMIT 1
} AS latest, COLLECT {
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
        about: COLLECT { UNWIND group AS same MATCH (same)<-[:ABOUT]-(e) RETURN e.id LIMIT $per_thing },
        mentions: COLLECT { UNWIND group AS same MATCH (same)<-[:MENTIONS]-(e) RETURN e.id LIMIT $per_thing + 1 }
    }
} AS things;
