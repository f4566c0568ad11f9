// name: read_episodes
// The passages that are wanted, the turns around those that are seeds, and some episodes of each period. With no extent,
// an episode is read from its start. It is one row of lists, since the driver takes long over each row and each map.
// A run is some turns in order, and whether they open their session.
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
WITH COLLECT { UNWIND $ids AS id MATCH (e:Item {workspace: $workspace, id: id}) RETURN e } AS wanted
WITH wanted, COLLECT {
    UNWIND wanted[..$seeds] AS seed
    WITH seed, seed.session_id AS session, seed.position AS position WHERE session IS NOT NULL
    CALL (session, position) {
        MATCH (e:Episode {workspace: $workspace, user_key: $user, session_id: session}) WHERE e.position < position
        WITH e ORDER BY e.workspace DESC, e.user_key DESC, e.session_id DESC, e.position DESC LIMIT $reach
        RETURN collect(e) AS before
    }
    CALL (session, position) {
        MATCH (e:Episode {workspace: $workspace, user_key: $user, session_id: session}) WHERE e.position > position
        WITH e ORDER BY e.workspace, e.user_key, e.session_id, e.position LIMIT $reach
        RETURN collect(e) AS after
    }
    RETURN [size(before) < $reach, reverse(before) + seed + after]
} AS runs, COLLECT {
    UNWIND $periods AS period
    CALL (period) {
        MATCH (e:Episode {workspace: $workspace, user_key: $user}) WHERE period[0] <= e.position < period[1]
        RETURN e ORDER BY e.workspace, e.user_key, e.position LIMIT $per_period
    }
    RETURN e
} AS dated
UNWIND reduce(all = wanted + dated, run IN runs | all + run[1]) AS e
WITH DISTINCT runs, e
WITH runs, collect([
    e.id, e.generation, e.episode_id, e.kind, e.role, e.speaker, e.title, e.session_id, e.written_at,
    [extent IN coalesce($extents[e.id], [[0, $opening]]) | substring(e.text, extent[0], extent[1] - extent[0])],
    e.names_json, e.pinned,
    CASE WHEN e.kind = 'text' THEN [] ELSE [
        (e)-[:ASSERTS]->()<-[edge:RESTED_ON {part: 'evidence'}]-()-[:HAS_VERSION]->(v)
        WHERE edge.until IS NULL AND v.expired_at IS NULL | [toString(v.valid_at), toString(v.invalid_at)]
    ] END,
    [(e)-[o:OUTDATED_BY]->() | [o.start, o.end, o.wording]],
    CASE WHEN e.original_text IS NOT NULL THEN [
        (e)-[:ASSERTS]->({quote: ''})<-[edge:RESTED_ON]-()-[:HAS_VERSION]->(v)
        WHERE edge.until IS NULL AND v.expired_at IS NULL | v.text
    ] END
]) AS episodes
RETURN episodes, [run IN runs | [run[0], [e IN run[1] | e.id]]] AS runs;
