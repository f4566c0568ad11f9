// name: read_facts
// The facts that rest on some assertions, or on what some episodes and chunks assert, with the others of their slots.
CALL () {
    UNWIND $assertion_ids AS id
    MATCH (a:Item {workspace: $workspace, id: id}) RETURN a
    UNION
    UNWIND $text_ids AS id
    MATCH (source:Item {workspace: $workspace, id: id})
    UNWIND CASE WHEN source:Chunk
        THEN [(source)<-[:HAS_CHUNK]-()-[:ASSERTS]->(a) WHERE source.start <= a.start < source.end | a]
        ELSE [(source)-[:ASSERTS]->(a) | a] END AS a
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
     [(v)-[:DRAWS_ON]->(drawn) | drawn.id] AS source_ids, COLLECT {
    MATCH (f)-[edge:RESTED_ON {part: 'evidence'}]->(a)<-[:ASSERTS]-(source)
    WHERE edge.until IS NULL AND coalesce(source.topic, '') <> 'source.deleted'
    WITH a, source ORDER BY a.id IN $assertion_ids OR source.id IN $text_ids DESC, a.said_at DESC, a.id
    LIMIT $per_fact
    RETURN {
        assertion_id: a.id, source_id: source.id, episode_id: source.episode_id, page: a.page,
        voice: coalesce(source.speaker, source.user_id), written_at: coalesce(source.written_at, a.said_at),
        title: coalesce(source.title, source.filename),
        chunk_id: CASE WHEN source:Document THEN head([(source)-[:HAS_CHUNK]->(c) WHERE c.start <= a.start < c.end | c.id]) END
    }
} AS evidence
RETURN collect(fact {.*, source_ids: source_ids, evidence: evidence}) AS facts;
