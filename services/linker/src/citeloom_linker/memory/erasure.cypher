// name: stop_owners
// So that no worker writes to a user's memory any more.
MATCH (owner:Item {workspace: $workspace})
WHERE owner.id STARTS WITH 'memory_'
SET owner.erasing = true
RETURN owner.id AS id;

// name: delete_memory
// A batch of one user's nodes, with their dirty keys and the copies of their words.
MATCH (n:Memory {workspace: $workspace, user_key: $user})
WITH n LIMIT $limit
WITH collect(n) AS nodes
WITH nodes, COLLECT {
    UNWIND nodes AS n MATCH (n)<-[:DRAWS_ON]-(copy) RETURN copy
    UNION UNWIND nodes AS n MATCH (copy:DirtyKeys {workspace: $workspace, source_id: n.id}) RETURN copy
} AS others
FOREACH (n IN nodes + others | DETACH DELETE n)
RETURN size(nodes) AS deleted;

// name: delete_session_items
// A batch of the questions, insights and reading list entries of one user's sessions.
MATCH (s:Item {workspace: $workspace})-[:HOLDS]->(n)
WHERE s.id STARTS WITH 'session_' + $user + '_'
WITH n LIMIT $limit
FOREACH (copy IN [(n)-[:SAVED]->(saved) | saved] | DETACH DELETE copy)
DETACH DELETE n
RETURN count(*) AS deleted;

// name: delete_owner
// With the emptied sessions, a model's replies to the user's queries, and the erasure's own job.
MATCH (owner:Item {workspace: $workspace, id: $owner_id}), (job:Item {workspace: $workspace, id: $source_id})
FOREACH (s IN COLLECT {
    MATCH (s:Item {workspace: $workspace}) WHERE s.id STARTS WITH 'session_' + $user + '_' RETURN s
} | DETACH DELETE s)
FOREACH (copy IN [(owner)<-[:DRAWS_ON]-(copy) | copy] | DETACH DELETE copy)
DETACH DELETE owner, job;
