// name: find_episodes
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
RETURN properties(e) AS episode;

// name: add_episodes
UNWIND $rows AS row
CREATE (e:Item:Episode:Memory {workspace: $workspace, job_id: $job_id, created_at: datetime({timezone: 'Z'})})
SET e += row;

// name: pin_episode
MATCH (e:Item {workspace: $workspace, id: $id})
SET e.pinned = $pinned;

// name: find_echoes
// The replies in a chat that answer or cite an episode, and those that cite them.
MATCH (:Item {workspace: $workspace, id: $id})<-[:ECHOES*]-(reply)
RETURN DISTINCT reply.id AS id;

// name: erase_episode
// With its assertions, the concepts that tag nothing else, and every fact's version and model's reply that has its words.
// Returns the keys of all that must be derived again without it.
MATCH (e:Item {workspace: $workspace, id: $id})
WITH e, [(e)-[:ASSERTS]->(a) | a] AS assertions, [(e)<-[:DRAWS_ON]-(copy) | copy] AS copies,
     [(e)<-[:TAGS]-(concept) WHERE COUNT { (concept)-[:TAGS]->() } = 1 | concept] AS concepts
WITH e, assertions + copies + concepts AS parts, COLLECT {
    UNWIND assertions AS a UNWIND coalesce(a.derived_keys, []) AS key RETURN key
    UNION UNWIND copies AS copy UNWIND coalesce(copy.dirty_keys, []) AS key RETURN key
    UNION UNWIND assertions + e AS n MATCH (n)--(derived) WHERE derived.dirty_key IS NOT NULL RETURN derived.dirty_key AS key
} AS keys
FOREACH (n IN parts + e | DETACH DELETE n)
RETURN keys;
