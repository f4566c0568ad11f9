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

// name: list_communities
// A position sorts the largest first. A summary that draws on a document which is being erased is hidden.
MATCH (owner:Item {workspace: $workspace, id: $owner_id}) WHERE NOT coalesce(owner.erasing, false)
MATCH (c:Community {workspace: $workspace, user_key: $user})
WHERE c.position > $after[0] AND coalesce(c.level = $level, true)
WITH c ORDER BY c.workspace, c.user_key, c.position LIMIT $limit
RETURN c.id AS id, c.level AS level, c.size AS size, head([(c)-[:IN_COMMUNITY]->(parent) | parent.id]) AS parent_id,
       head([(c)<-[:SUMMARISES]-(s) WHERE NOT 'source.deleted' IN [(s)-[:DRAWS_ON]->(d) | coalesce(d.topic, '')] |
             s.summary_json]) AS summary_json,
       [c.position] AS sort_key;

// name: read_family
// A community, and then its children.
MATCH (owner:Item {workspace: $workspace, id: $owner_id}) WHERE NOT coalesce(owner.erasing, false)
MATCH (wanted:Item {workspace: $workspace, id: $id})
UNWIND [wanted] + CASE wanted.level WHEN 0 THEN [] ELSE [(wanted)<-[:IN_COMMUNITY]-(child) | child] END AS c
RETURN c.id AS id, c.level AS level, c.size AS size, head([(c)-[:IN_COMMUNITY]->(parent) | parent.id]) AS parent_id,
       head([(c)<-[:SUMMARISES]-(s) WHERE NOT 'source.deleted' IN [(s)-[:DRAWS_ON]->(d) | coalesce(d.topic, '')] |
             s.summary_json]) AS summary_json
ORDER BY c.level DESC, c.position;

// name: list_members
UNWIND $ids AS community_id
MATCH (:Item {workspace: $workspace, id: community_id})<-[:IN_COMMUNITY]-(member)
WHERE member.id > $after[0] AND coalesce(member.topic, '') <> 'source.deleted'
RETURN coalesce(member.episode_id, member.id) AS id, community_id, [member.id] AS sort_key
ORDER BY member.id LIMIT $limit;
