// name: read_facts
// The facts that rest on some assertions, or on what some episodes and chunks assert, with the others of their slots.
CALL () {
    UNWIND $assertion_ids AS id
    MATCH (a:Item {workspace: $workspace, id: id}) RETURN a
    UNION
    UNWIND $teller_ids AS id
    MATCH (teller:Item {workspace: $workspace, id: id})
    UNWIND CASE WHEN teller:Chunk
        THEN [(teller)<-[:HAS_CHUNK]-()-[:ASSERTS]->(a) WHERE teller.start <= a.start < teller.end | a]
        ELSE [(teller)-[:ASSERTS]->(a) | a] END AS a
    RETURN a LIMIT $limit
}
WITH DISTINCT a.slot AS slot
CALL (slot) {
    MATCH (f:Fact {workspace: $workspace, slot: slot})-[:HAS_VERSION]->(v)
    WHERE v.expired_at IS NULL AND (f.archived_at IS NULL OR f.pinned OR v.is_edited) AND v.user_key IN $users
      AND NOT (v)-[:DRAWS_ON]->({topic: 'source.deleted'})
    RETURN f, v ORDER BY v.position DESC LIMIT $per_slot
}
WITH v {.text, .subject, .origin, .precision, id: f.id, slot: slot, strength: coalesce(f.strength, 1.0),
        valid_at: toString(v.valid_at), invalid_at: toString(v.invalid_at)} AS fact,
     [(v)-[:DRAWS_ON]->(source) | source.id] AS source_ids, COLLECT {
    MATCH (f)-[edge:RESTED_ON {part: 'evidence'}]->(a)<-[:ASSERTS]-(teller)
    WHERE edge.until IS NULL AND coalesce(teller.topic, '') <> 'source.deleted'
    WITH a, teller ORDER BY a.id IN $assertion_ids OR teller.id IN $teller_ids DESC, a.said_at DESC, a.id
    LIMIT $per_fact
    RETURN {
        assertion_id: a.id, source_id: teller.id, episode_id: teller.episode_id, page: a.page,
        voice: coalesce(teller.speaker, teller.user_id), written_at: coalesce(teller.written_at, a.said_at),
        title: coalesce(teller.title, teller.filename),
        chunk_id: CASE WHEN teller:Document THEN head([(teller)-[:HAS_CHUNK]->(c) WHERE c.start <= a.start < c.end | c.id]) END
    }
} AS evidence
RETURN collect(fact {.*, source_ids: source_ids, evidence: evidence}) AS facts;
