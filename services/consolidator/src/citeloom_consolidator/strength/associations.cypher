// name: read_episodes
// Each episode with its tags, its closest related episodes and the turns on either side. An assistant's words
// may only repeat a memory, and so strengthen nothing.
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
WHERE e.role IN $roles AND NOT coalesce(e.skipped, '') IN ['recalled', 'transcript']
CALL (e) {
    CALL (e) {
        MATCH (e)-[edge:RELATES_TO]-(other)
        WHERE other.role IN $roles AND NOT coalesce(other.skipped, '') IN ['recalled', 'transcript']
        RETURN other, 'related' AS side ORDER BY edge.weight DESC, other.id LIMIT $related
        UNION ALL
        MATCH (other:Episode {workspace: $workspace, user_key: $user, session_id: e.session_id})
        USING INDEX other:Episode(workspace, user_key, session_id, position)
        WHERE other.position < e.position
        RETURN other, 'earlier' AS side
        ORDER BY other.workspace DESC, other.user_key DESC, other.session_id DESC, other.position DESC LIMIT $turns
        UNION ALL
        MATCH (other:Episode {workspace: $workspace, user_key: $user, session_id: e.session_id})
        USING INDEX other:Episode(workspace, user_key, session_id, position)
        WHERE other.position > e.position
        RETURN other, 'later' AS side
        ORDER BY other.workspace, other.user_key, other.session_id, other.position LIMIT $turns
    }
    WITH other, side WHERE other.role IN $roles AND NOT coalesce(other.skipped, '') IN ['recalled', 'transcript']
    RETURN collect({id: other.id, side: side, tags: [(other)<-[tag:TAGS]-(c) | {id: c.id, weight: tag.weight}]}) AS near
}
RETURN collect({
    id: e.id, text: left(e.text, $characters), pinned: e.pinned, near: near,
    said: e.occurred_at.epochSeconds, stored: e.created_at.epochSeconds,
    tags: [(e)<-[tag:TAGS]-(c) | {id: c.id, weight: tag.weight, phrase: tag.phrase}],
    archived_ids: [(e)-[:TAGS|MENTIONS|ABOUT]-(n) WHERE n.archived_at IS NOT NULL | n.id]
                + [(e)-[:ASSERTS]->()-[:REFERS_TO]->(n) WHERE n.archived_at IS NOT NULL | n.id]
}) AS episodes;

// name: read_supports
UNWIND $pairs AS pair
MATCH (one:Item {workspace: $workspace, id: pair[1]}), (other:Item {workspace: $workspace, id: pair[2]})
WITH pair, one, other
MATCH (one)-[edge:ASSOCIATED {kind: pair[0]}]->(other)
RETURN collect([pair, edge.supports, edge.times]) AS edges;

// name: write_associations
UNWIND $rows AS row
MATCH (one:Item {workspace: $workspace, id: row.start}), (other:Item {workspace: $workspace, id: row.end})
MERGE (one)-[edge:ASSOCIATED {kind: row.properties.kind}]->(other)
SET edge += row.properties, edge.workspace = $workspace, edge.archived_at = null, edge.archive_key = null;

// name: revive
UNWIND $ids AS id
MATCH (n:Item {workspace: $workspace, id: id})
REMOVE n.archived_at, n.archive_key;

// name: read_pinned
MATCH (e:Episode {workspace: $workspace, user_key: $user}) WHERE e.position > '' AND e.pinned
RETURN collect(e.id) AS ids;

// name: read_merged
// For each entity with several names, the concepts whose phrase is one of them.
MATCH (named:Thing {workspace: $workspace}) WHERE named.root_id STARTS WITH 'thing_' + $user + '_'
WITH named.root_id AS root, collect(named) AS names WHERE size(names) > 1
RETURN COLLECT {
    UNWIND names AS named
    MATCH (named)<-[:MENTIONS|ABOUT|REFERS_TO]-()<-[:ASSERTS*0..1]-()<-[tag:TAGS]-(c)
    WHERE toLower(tag.phrase) = toLower(named.name)
    RETURN DISTINCT c.id
} AS concept_ids;

// name: drop_others
// Deletes the same_as associations of names that have since been split.
MATCH (owner:Item {workspace: $workspace, id: $owner_id})
WITH owner, coalesce(owner.same_as_ids, []) AS before
SET owner.same_as_ids = $start_ids
WITH before UNWIND before AS id
MATCH (:Item {workspace: $workspace, id: id})-[edge:ASSOCIATED {kind: 'same_as'}]->() WHERE NOT edge.id IN $edge_ids
DELETE edge;
