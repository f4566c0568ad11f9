// name: read_focus
// A user's last episodes with what they name, newest first, and their last intents. Whoever speaks is no subject.
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
RETURN COLLECT {
    MATCH (e:Episode {workspace: $workspace, user_key: $user})
    USING INDEX e:Episode(workspace, user_key, position)
    WHERE e.position < $before
    WITH e ORDER BY e.workspace DESC, e.user_key DESC, e.position DESC LIMIT $episodes
    RETURN e {
        .id, .episode_id, .kind, .role, .title, .session_id, .position, start: left(e.text, $characters),
        is_ended: EXISTS {
            MATCH (c:Item {workspace: $workspace, id: 'conversation_' + $user + '_' + e.session_id})
            WHERE e.generation <= c.ended_generation
        },
        concepts: [(e)<-[tag:TAGS]-(c) | [c.id, tag.phrase, tag.weight]],
        entities: COLLECT {
            MATCH (e)-[:MENTIONS]->(named) WHERE NOT (named)<-[:SPOKEN_BY]-()
            MATCH (entity:Item {workspace: $workspace, id: named.root_id})
            RETURN DISTINCT [entity.id, coalesce(entity.given_name, entity.name), 1.0] LIMIT $names
        }
    }
} AS episodes, COLLECT {
    MATCH (i:Intent {workspace: $workspace, user_key: $user}) WHERE i.position > ''
    WITH i ORDER BY i.workspace DESC, i.user_key DESC, i.position DESC LIMIT $intents
    RETURN i {.id, .text, .status, .position, steps: [(i)<-[:PURSUES]-(e) | [e.position, e.id, e.episode_id]]}
} AS intents;
