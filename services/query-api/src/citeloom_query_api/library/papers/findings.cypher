// name: read_results
// In the order of the paper. A mention that the linker has not reached yet stands for its entity.
MATCH (d:Item {workspace: $workspace, id: $document_id})-[:REPORTS]->(r)
RETURN properties(r) AS result, COLLECT {
    MATCH (r)-[edge:OF_METHOD|ON_DATASET|MEASURED_BY]->(m)
    OPTIONAL MATCH (m)-[:REFERS_TO]->(e)
    RETURN [type(edge), {id: coalesce(e.id, 'entity_' + m.name_key), name: coalesce(e.name, m.name)}]
} AS names, {
    quoted_from: head([(r)-[:QUOTED_FROM]->(other) | other.id]), misquotes: EXISTS { (r)-[:CONFLICTS_WITH_RESULT]->() },
    reproduces: head([(r)-[:REPRODUCES]->(other) | other.id]),
    corrected_by: head(COLLECT {
        MATCH (r)<-[edge:CORRECTS]-(other) RETURN other.id ORDER BY coalesce(edge.date, '') DESC, other.id
    })
} AS links
ORDER BY r.position;

// name: read_roles
// The mentions that the paper proposes, introduces, uses or evaluates on, and its tasks.
MATCH (m:Evidence {workspace: $workspace, source_id: $document_id})
WHERE size(m.roles) > 0
OPTIONAL MATCH (m)-[:REFERS_TO]->(e)
RETURN coalesce(e.id, 'entity_' + m.name_key) AS id, coalesce(e.name, m.name) AS name, m.kind AS kind,
       m.roles AS roles, coalesce(m.task_of, []) AS of, m.page AS page, m.quote AS quote,
       COLLECT { MATCH (e)-[:EXTENDS]->(other) WITH DISTINCT other RETURN other {.id, .name} ORDER BY other.name } AS extends,
       COLLECT { MATCH (e)-[:SIMILAR_TO]-(other) RETURN other {.id, .name} ORDER BY other.name } AS similar_to
ORDER BY m.rank, m.id;
