// name: read_goals
// A goal's position is that of its last touch.
CALL () {
    MATCH (i:Intent {workspace: $workspace, user_key: $user}) WHERE i.position < $position
    RETURN i ORDER BY i.workspace DESC, i.user_key DESC, i.position DESC LIMIT $limit
    UNION
    MATCH (i:Intent {workspace: $workspace, user_key: $user}) WHERE i.position >= $position
    RETURN i ORDER BY i.workspace, i.user_key, i.position LIMIT $limit
    UNION
    UNWIND $ids AS id
    MATCH (i:Item {workspace: $workspace, id: id}) RETURN i
}
RETURN collect(i {
    .id, .text, .speaker, .status, .position, .given_json, source_id: head([(i)-[:DRAWS_ON]->(e) | e.id]),
    steps: [(i)<-[step:PURSUES]-(e) | [e.position, step.move, e.id]]
}) AS goals;

// name: save_goals
// Under the user's lock, which an erasure takes too, so its source is there.
CALL () {
    UNWIND $gone_ids AS id
    MATCH (i:Item {workspace: $workspace, id: id})
    DETACH DELETE i
}
UNWIND $rows AS row
MATCH (source:Item {workspace: $workspace, id: row.source_id})
MERGE (i:Item {workspace: $workspace, id: row.id})
SET i:Intent:Memory, i.user_key = $user, i += row.properties
FOREACH (old IN [(i)-[old:PURSUES|DRAWS_ON]-() | old] | DELETE old)
CREATE (i)-[:DRAWS_ON]->(source)
WITH i, row
UNWIND row.steps AS step
MATCH (e:Item {workspace: $workspace, id: step.source_id})
CREATE (e)-[:PURSUES {move: step.move}]->(i);
