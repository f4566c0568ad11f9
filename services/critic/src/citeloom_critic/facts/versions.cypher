// name: read_slots
// The assertions of each slot, with the facts that are in it or have ever rested on those assertions.
UNWIND $slots AS slot
RETURN slot, COLLECT {
    MATCH (a:Assertion {workspace: $workspace, slot: slot})<-[:ASSERTS]-(source)
    WHERE coalesce(source.topic, '') <> 'source.deleted'
    RETURN a {.id, .source_id, .said_at, .authority, .value_id, .quote, .assertion_json, .correction_json,
              .is_deleted, text_key: source.text_key}
} AS assertions, COLLECT {
    CALL (slot) {
        MATCH (f:Fact {workspace: $workspace, slot: slot}) RETURN f
        UNION MATCH (:Assertion {workspace: $workspace, slot: slot})<-[:RESTED_ON]-(f) RETURN f
    }
    RETURN f {.id, .slot, .lead_id, .version_count,
              signature: head([(f)-[:HAS_VERSION]->(v) WHERE v.expired_at IS NULL | v.signature]),
              support: [(f)-[edge:RESTED_ON]->(a) WHERE edge.until IS NULL | [a.id, edge.part]]} AS fact
    ORDER BY f.created_at, f.id
} AS facts;

// name: write_facts
// Nothing is overwritten: a version or an edge that no longer holds is given an end, and a new one is added.
// The SET takes each source's lock, so an erasure either is seen here or finds the new version.
WITH datetime.realtime('Z') AS now
UNWIND $facts AS row
MERGE (f:Item {workspace: $workspace, id: row.properties.id})
ON CREATE SET f:Fact:Memory, f.created_at = now, f.pinned = false
SET f += row.properties
FOREACH (edge IN [(f)-[edge:RESTED_ON]->(a) WHERE edge.until IS NULL AND a.id IN row.dropped | edge] | SET edge.until = now)
FOREACH (v IN [(f)-[:HAS_VERSION]->(v) WHERE v.expired_at IS NULL AND row.is_changed | v] | SET v.expired_at = now)
WITH now, f, row
CALL (now, f, row) {
    UNWIND row.added AS added
    MATCH (a:Item {workspace: $workspace, id: added[0]})
    CREATE (f)-[:RESTED_ON {part: added[1], since: now}]->(a)
}
CALL (now, f, row) {
    UNWIND row.source_ids AS id
    MATCH (source:Item {workspace: $workspace, id: id})
    SET source.id = source.id
    WITH source WHERE coalesce(source.topic, '') <> 'source.deleted'
    WITH collect(source) AS sources
    WITH sources WHERE size(sources) > 0 AND size(sources) = size(row.source_ids)
    CREATE (f)-[:HAS_VERSION]->(v:Item:FactVersion:Memory {workspace: $workspace, created_at: now})
    SET v += row.version
    FOREACH (source IN sources | CREATE (v)-[:DRAWS_ON]->(source))
}
WITH f WHERE NOT (f)-[:HAS_VERSION]->()
DETACH DELETE f;
