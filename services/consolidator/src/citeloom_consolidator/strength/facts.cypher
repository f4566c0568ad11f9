// name: read_asserted
UNWIND $ids AS id
MATCH (:Item {workspace: $workspace, id: id})-[:ASSERTS]->()<-[:RESTED_ON]-(f)
RETURN collect(DISTINCT f.id) AS ids;

// name: read_facts
// What decides the strength of each. An occasion is a session, or else a day.
UNWIND $ids AS id
MATCH (f:Item {workspace: $workspace, id: id})-[:HAS_VERSION]->(v) WHERE v.expired_at IS NULL
RETURN collect(v {
    .user_key, .origin, .is_edited, .predicate, .category, .text, begins: v.valid_at.epochSeconds,
    id: f.id, pinned: f.pinned, strength: f.strength, tier: f.tier, is_archived: f.archived_at IS NOT NULL,
    restored: f.restored_at.epochSeconds,
    sayings: [(f)-[edge:RESTED_ON {part: 'evidence'}]->(a)<-[:ASSERTS]-(e) WHERE edge.until IS NULL AND e:Episode | {
        occasion: coalesce(e.session_id, left(e.written_at, 10)), said: e.occurred_at.epochSeconds,
        stored: e.created_at.epochSeconds, pinned: e.pinned OR true IN [(a)-[:REFERS_TO]->(entity) | entity.pinned]
    }]
}) AS facts;

// name: write_strengths
UNWIND $rows AS row
MATCH (f:Item {workspace: $workspace, id: row.id})
SET f += row;

// name: read_unweighed
// The facts that have lost a source.
MATCH (owner:Item {workspace: $workspace, id: $owner_id})
RETURN coalesce(owner.unweighed_ids, [])[..$limit] AS ids;

// name: clear_unweighed
// Later erasures only append to the list, so dropping its start loses none.
MATCH (owner:Item {workspace: $workspace, id: $owner_id})
SET owner.unweighed_ids = owner.unweighed_ids[$count..];
