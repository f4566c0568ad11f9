// name: read_episodes
// The passages that are wanted, the turns around those that are seeds, and some episodes of each period.
// A hit counts only if its episode is current. With no extent, an episode is read from its start.
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
CALL () {
    UNWIND $wanted AS wanted
    MATCH (e:Item {workspace: $workspace, id: wanted.id})
    WHERE e.generation = coalesce(wanted.generation, e.generation)
    RETURN e, wanted.extent AS extent
    UNION ALL
    UNWIND $seed_ids AS id
    MATCH (seed:Item {workspace: $workspace, id: id}) WHERE seed.session_id IS NOT NULL
    CALL (seed) {
        MATCH (e:Episode {workspace: $workspace, user_key: $user, session_id: seed.session_id})
        WHERE e.position < seed.position
        RETURN e ORDER BY e.workspace DESC, e.user_key DESC, e.session_id DESC, e.position DESC LIMIT $reach
        UNION ALL
        MATCH (e:Episode {workspace: $workspace, user_key: $user, session_id: seed.session_id})
        WHERE e.position > seed.position
        RETURN e ORDER BY e.workspace, e.user_key, e.session_id, e.position LIMIT $reach
    }
    RETURN e, null AS extent
    UNION ALL
    UNWIND $periods AS period
    CALL (period) {
        MATCH (e:Episode {workspace: $workspace, user_key: $user}) WHERE period[0] <= e.position < period[1]
        RETURN e ORDER BY e.workspace, e.user_key, e.position LIMIT $per_period
    }
    RETURN e, null AS extent
}
WITH e, collect(extent) AS extents WHERE e.user_key = $user
RETURN e.id AS node_id, e.episode_id AS id, e.kind AS kind, e.role AS role, e.speaker AS speaker, e.title AS title,
       e.session_id AS session_id, e.written_at AS written_at, extents,
       [extent IN CASE WHEN extents = [] THEN [[0, $opening]] ELSE extents END |
        substring(e.text, extent[0], extent[1] - extent[0])] AS texts,
       head(COLLECT {
           MATCH (p:Episode {workspace: $workspace, user_key: $user, session_id: e.session_id})
           WHERE p.position < e.position
           RETURN p.id ORDER BY p.workspace DESC, p.user_key DESC, p.session_id DESC, p.position DESC LIMIT 1
       }) AS previous_id,
       COUNT { (e)-[:MENTIONS]->(thing) WHERE NOT (thing)<-[:SPOKEN_BY]-() } AS names,
       [(e)-[:ASSERTS]->()<-[edge:RESTED_ON {part: 'evidence'}]-()-[:HAS_VERSION]->(v)
        WHERE edge.until IS NULL AND v.expired_at IS NULL | [toString(v.valid_at), toString(v.invalid_at)]] AS stated;

// name: read_chunks
// Those that are current and not being erased, each with the entities of $name_keys that it mentions.
UNWIND $wanted AS wanted
MATCH (c:Item {workspace: $workspace, id: wanted.id})
WHERE c.generation = coalesce(wanted.generation, c.generation)
MATCH (d:Item {workspace: $workspace, id: c.source_id})
WHERE d.topic <> 'source.deleted'
RETURN c.id AS id, c.text AS text, c.page AS page, c.kind AS kind, d.id AS document_id,
       coalesce(d.title, d.filename) AS title,
       [(c)-[:HAS_MENTION]->()-[:REFERS_TO]->(e) WHERE e.type IS NOT NULL AND e.name_key IN $name_keys | {
           name: e.name, is_own: EXISTS { (e)<-[:PROPOSES|INTRODUCES]-(p) WHERE d.id IN p.document_ids }
       }] AS named;
