// name: list_summaries
// An id starts with its owner's key, so these are a range of the id index.
MATCH (owner:Item {workspace: $workspace, id: $owner_id}) WHERE NOT coalesce(owner.erasing, false)
MATCH (s:Item {workspace: $workspace})
WHERE s.id STARTS WITH $prefix AND s.id > $after[0] AND coalesce(s.kind = $kind, true)
  AND ($since IS NULL OR s.ends.epochMillis >= $since.epochMillis)
  AND ($until IS NULL OR s.begins.epochMillis <= $until.epochMillis)
  AND NOT 'source.deleted' IN [(s)-[:DRAWS_ON]->(source) | coalesce(source.topic, '')]
RETURN s.summary_json AS summary_json, [s.id] AS sort_key
ORDER BY s.workspace, s.id LIMIT $limit;

// name: read_summary
MATCH (owner:Item {workspace: $workspace, id: $owner_id}) WHERE NOT coalesce(owner.erasing, false)
MATCH (s:Item {workspace: $workspace, id: $id})
WHERE NOT 'source.deleted' IN [(s)-[:DRAWS_ON]->(source) | coalesce(source.topic, '')]
RETURN s.summary_json AS summary_json;
