// name: read_archive
// A page of what one run, or all of a user's runs, archived. Each is shown by the words of the nodes in `named`.
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
CALL () {
    MATCH (n:Memory {workspace: $workspace})
    WHERE n.archive_key STARTS WITH $prefix AND n.archive_key > $after[0] AND n.id STARTS WITH $id_prefix
    RETURN n.archive_key AS key, n.archived_at AS at, [n] AS named ORDER BY key LIMIT $limit
    UNION ALL
    MATCH (one)-[edge:ASSOCIATED {workspace: $workspace}]->(other)
    WHERE edge.archive_key STARTS WITH $prefix AND edge.archive_key > $after[0] AND edge.id STARTS WITH $id_prefix
    RETURN edge.archive_key AS key, edge.archived_at AS at, [one, other] AS named ORDER BY key LIMIT $limit
}
WITH key, at, named ORDER BY key LIMIT $limit
RETURN [key] AS sort_key, toString(at) AS archived_at, [n IN named | coalesce(
    n.name, head([(n)-[:HAS_VERSION]->(v) WHERE v.expired_at IS NULL | v.text]),
    head(COLLECT { MATCH (n)-[tag:TAGS]->() RETURN tag.phrase LIMIT 1 }), ''
)] AS words;

// name: find_key
// Of a node, or of an association that starts at $concept_id.
OPTIONAL MATCH (n:Item {workspace: $workspace, id: $id})
OPTIONAL MATCH (:Item {workspace: $workspace, id: $concept_id})-[edge:ASSOCIATED {id: $id}]->()
RETURN coalesce(n.archive_key, edge.archive_key) AS key;

// name: restore
// Some of those whose key starts with $prefix. A fact's age begins again.
CALL () {
    MATCH (n:Memory {workspace: $workspace}) WHERE n.archive_key STARTS WITH $prefix AND ($id IS NULL OR n.id = $id)
    WITH n LIMIT $limit
    SET n.archived_at = null, n.archive_key = null, n.restored_at = $now, n.strength = CASE WHEN n:Fact THEN 1.0 END
    RETURN count(n) AS nodes
}
CALL () {
    MATCH ()-[edge:ASSOCIATED {workspace: $workspace}]->() WHERE edge.archive_key STARTS WITH $prefix
    WITH edge LIMIT $limit
    SET edge.archived_at = null, edge.archive_key = null, edge.restored_at = $now
    RETURN count(edge) AS edges
}
RETURN nodes + edges AS restored;
