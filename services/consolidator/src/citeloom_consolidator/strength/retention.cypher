// name: read_expired
// The oldest expired episodes after a cursor, except those that are pinned or have a pinned reply or fact.
MATCH (e:Episode {workspace: $workspace, user_key: $user})
WHERE e.position > $after AND e.position < $last_position AND e.created_at < $before AND NOT e.pinned
  AND NOT EXISTS { (e)<-[:ECHOES*]-({pinned: true}) }
  AND NOT EXISTS { MATCH (e)-[:ASSERTS]->()<-[edge:RESTED_ON]-({pinned: true}) WHERE edge.until IS NULL }
RETURN e.id AS id, e.position AS position ORDER BY e.workspace, e.user_key, e.position LIMIT $limit;
