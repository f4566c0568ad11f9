// name: decay_associations
// Decays the associations that start at these concepts, and archives up to $room of the weak ones.
UNWIND $ids AS id
MATCH (:Item {workspace: $workspace, id: id})-[edge:ASSOCIATED]->()
WHERE edge.archived_at IS NULL AND edge.kind <> 'same_as'
WITH edge, [time IN edge.times |
    $steps[edge.kind] * CASE WHEN time < $seconds THEN 0.5 ^ (($seconds - time) / $half_life) ELSE 1.0 END
] AS parts
WITH edge, parts, 1 - reduce(rest = 1.0, part IN parts | rest * (1 - part)) AS weight
SET edge.parts = parts, edge.weight = weight
WITH count(edge) AS decayed, collect(CASE
    WHEN weight < $weakest AND edge.times[-1] < $stale AND coalesce(edge.restored_at.epochSeconds < $stale, true) THEN edge
END)[..$room] AS weak
FOREACH (edge IN weak | SET edge.archived_at = $now, edge.archive_key = $cycle_id + ' ' + edge.id)
RETURN decayed, [edge IN weak | edge.id] AS archived_ids;

// name: archive_isolated
// Archives concepts and entities that at most one stale episode mentions, and that no association or fact holds.
// $archived_ids are this run's, which a dry run has not stored.
UNWIND $ids AS id
MATCH (n:Item {workspace: $workspace, id: id})
WHERE n.archived_at IS NULL AND coalesce(n.restored_at.epochSeconds < $stale, true)
  AND NOT coalesce(n.pinned, false) AND NOT coalesce(n.is_merged, false) AND coalesce(n.root_id = n.id, true)
  AND coalesce(n.given_name, n.given_kind, n.given_group) IS NULL
  AND COUNT { (n)-[:TAGS|MENTIONS|ABOUT]-() } <= $mentions AND NOT (n)<-[:SPOKEN_BY]-()
WITH n, [(n)-[:TAGS|MENTIONS|ABOUT]-(e) | e] AS episodes
WHERE all(e IN episodes WHERE e = episodes[0] AND NOT e.pinned
                          AND e.occurred_at.epochSeconds < $stale AND e.created_at.epochSeconds < $stale)
  AND all(e IN [(n)<-[:REFERS_TO]-()<-[:ASSERTS]-(source) | source] WHERE e.created_at.epochSeconds < $stale)
WITH n, [(n)-[edge:ASSOCIATED]-() WHERE edge.archived_at IS NULL | edge.id]
      + [(n)<-[:REFERS_TO]-()<-[edge:RESTED_ON]-(f) WHERE edge.until IS NULL AND f.archived_at IS NULL | f.id] AS holders
WHERE all(holder IN holders WHERE holder IN $archived_ids)
WITH n LIMIT $room
SET n.archived_at = $now, n.archive_key = $cycle_id + ' ' + n.id
RETURN count(n) AS archived;
