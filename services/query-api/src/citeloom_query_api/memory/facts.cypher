// name: read_facts
// A page of the versions that were current at $known_at, or are now, and were true at $valid_at, or at any time.
// With $id, every version of that fact.
CALL () {
    MATCH (:Item {workspace: $workspace, id: $id})-[:HAS_VERSION]->(v) RETURN v
    UNION
    UNWIND CASE WHEN $id = '' THEN $users ELSE [] END AS user
    MATCH (v:FactVersion {workspace: $workspace, user_key: user})
    WHERE v.position > $after[0]
      AND CASE WHEN $known_at IS NULL THEN v.expired_at IS NULL
               ELSE v.created_at <= $known_at AND coalesce(v.expired_at > $known_at, true) END
      AND coalesce(v.valid_at <= $valid_at, true) AND coalesce(v.invalid_at > $valid_at, true)
      AND all(field IN keys($fields) WHERE v[field] = $fields[field])
    RETURN v
}
MATCH (f)-[:HAS_VERSION]->(v)
WITH f, v, f.archived_at IS NOT NULL AND NOT f.pinned AND NOT v.is_edited AS is_archived
WHERE coalesce(f.pinned = $pinned, true) AND coalesce(is_archived = $archived, true)
  AND NOT (v)-[:DRAWS_ON]->({topic: 'source.deleted'})
  AND NOT EXISTS { (:Item {workspace: $workspace, id: 'memory_' + v.user_key, erasing: true}) }
  AND all(wanted IN $entities WHERE EXISTS {
      MATCH (f)-[:RESTED_ON]->()-[edge:REFERS_TO]->(entity)
      WHERE edge.role IN wanted.roles AND entity.root_id IN wanted.root_ids
  })
WITH f, v ORDER BY CASE WHEN $id = '' THEN v.position ELSE v.id END LIMIT $limit
WITH f, v, CASE WHEN $id = '' THEN $known_at ELSE v.expired_at - duration({nanoseconds: 1}) END AS at
OPTIONAL MATCH (cause:Item {workspace: $workspace, id: v.cause_id})<-[:ASSERTS]-(ender)
RETURN v {.*, id: f.id, pinned: f.pinned, tier: f.tier, strength: f.strength, archived_at: f.archived_at} AS fact,
       [v.position] AS sort_key, COLLECT {
    MATCH (f)-[edge:RESTED_ON {part: 'evidence'}]->(a)<-[:ASSERTS]-(teller)
    WHERE CASE WHEN at IS NULL THEN edge.until IS NULL ELSE edge.since <= at AND coalesce(edge.until > at, true) END
      AND coalesce(teller.topic, '') <> 'source.deleted'
    RETURN a {.quote, .start, .end, .page, .said_at, read_by: a.origin, .source_id, episode_id: teller.episode_id,
              speaker: teller.speaker} AS words ORDER BY a.said_at, a.id
} AS evidence, cause {
    .quote, .start, .end, .page, .said_at, read_by: cause.origin, .source_id, episode_id: ender.episode_id,
    speaker: ender.speaker,
    fact_id: head([(cause)<-[edge:RESTED_ON]-(other) WHERE edge.until IS NULL AND other <> f | other.id])
} AS cause;

// name: read_roots
// What some entities have been merged into.
UNWIND $ids AS id
MATCH (entity:Item {workspace: $workspace, id: id})
RETURN collect(entity.root_id) AS root_ids;
