// name: read_associations
// A page of those that start at a user's concepts, or of all that touch the one concept which $prefix names.
MATCH (c:Item {workspace: $workspace}) WHERE c.id STARTS WITH $prefix AND c.id >= $after[0]
  AND NOT EXISTS { (:Item {workspace: $workspace, id: $owner_id, erasing: true}) }
MATCH (c)-[edge:ASSOCIATED]-()
WHERE (c.id = $prefix OR startNode(edge) = c) AND [c.id, edge.id] > $after
  AND coalesce(edge.kind = $kind, true) AND coalesce((edge.archived_at IS NOT NULL) = $archived, true)
WITH c, edge ORDER BY c.id, edge.id LIMIT $limit
RETURN edge {.id, .kind, .weight, .times, archived_at: toString(edge.archived_at)} AS edge, [c.id, edge.id] AS sort_key,
       [side IN [startNode(edge), endNode(edge)] | {
           id: side.id, phrase: head(COLLECT { MATCH (side)-[tag:TAGS]->() RETURN tag.phrase LIMIT 1 })
       }] AS ends;
