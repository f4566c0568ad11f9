// name: read_summaries
// Those with $ids, and for each owner the largest of each of $kinds at each level, within a time if one is given.
CALL () {
    UNWIND $ids AS id
    MATCH (s:Item {workspace: $workspace, id: id}) RETURN s
    UNION
    UNWIND $owners AS owner
    UNWIND $kinds AS kind
    CALL (owner, kind) {
        MATCH (s:Summary {workspace: $workspace, user_key: owner, kind: kind[0]})
        WHERE s.level = kind[1] AND ($since IS NULL OR (s.ends >= datetime($since) AND s.begins < datetime($until)))
        RETURN s ORDER BY s.size DESC, s.id LIMIT $limit
    }
    RETURN s
}
WITH s WHERE s.user_key IN $owners AND NOT (s)-[:DRAWS_ON]->({topic: 'source.deleted'})
RETURN collect([s.summary_json, [(s)-[:DRAWS_ON]->(source) | source.id]]) AS summaries;
