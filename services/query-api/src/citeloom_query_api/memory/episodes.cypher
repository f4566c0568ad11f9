// name: read_episodes
// A page of one user's, oldest first, or the one with $id. With what its assertions have come to.
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
CALL () {
    MATCH (e:Item {workspace: $workspace, id: $id}) RETURN e
    UNION
    MATCH (e:Episode {workspace: $workspace, user_key: $user})
    WHERE $id = '' AND e.position > $after[0]
      AND ($session_id IS NULL OR e.session_id = $session_id) AND ($pinned IS NULL OR e.pinned = $pinned)
    RETURN e ORDER BY e.workspace, e.user_key, e.position LIMIT $limit
}
RETURN e {.*, occurred_at: toString(e.occurred_at), created_at: toString(e.created_at),
          text: coalesce(e.original_text, e.text)} AS episode,
       [e.position] AS sort_key, EXISTS { (e)-[:ASSERTS]->() } AS has_assertions,
       [(e)-[:ASSERTS]->()<-[edge:RESTED_ON]-(f) WHERE edge.until IS NULL | [f.id, edge.part]] AS parts,
       EXISTS {
           MATCH (twin:Episode {workspace: $workspace, text_key: e.text_key}) WHERE twin.position < e.position
       } AS has_twin,
       COLLECT {
           MATCH (e)-[edge:SPOKEN_BY|ABOUT|MENTIONS]->(named)
           MATCH (entity:Item {workspace: $workspace, id: named.root_id})
           RETURN {id: entity.id, name: coalesce(entity.given_name, entity.name), link: toLower(type(edge))}
           ORDER BY edge.start, entity.id
       } AS entities,
       [(e)<-[edge:TAGS]-(c) | {id: c.id, phrase: edge.phrase, weight: edge.weight}] AS concepts,
       [(e)-[edge:RELATES_TO]-(other) WHERE NOT (other)<-[:HAS_CHUNK]-({topic: 'source.deleted'}) | {
           id: coalesce(other.episode_id, other.id), document_id: other.source_id, weight: edge.weight
       }] AS related
ORDER BY e.position;

// name: read_warnings
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
RETURN id, e.warnings AS warnings, e.characters_cut AS characters_cut;

// name: note_cut
MATCH (e:Item {workspace: $workspace, id: $id}) WHERE e:Episode
SET e.characters_cut = $count;
