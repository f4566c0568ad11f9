// name: read_checks
// For each family of datasets: the claims to be best on it, the quotations that differ from their sources,
// and the edges that the last check left.
UNWIND $family_keys AS key
WITH key, COLLECT { MATCH (:Entity {workspace: $workspace, family_key: key})<-[:REFERS_TO]-(m) RETURN m } AS mentions
RETURN key, COLLECT {
    UNWIND mentions AS m
    MATCH (e)<-[:REFERS_TO]-(m)<-[:ABOUT {role: 'datasets'}]-(c {type: 'sota'})<-[:MAKES]-()-[:HAS_HEADER]->(h)-[:REFERS_TO]->(p)
    WHERE p.header_id = h.id
    WITH c, p, collect(e {.id, .name}) AS datasets
    RETURN c {.id, .text, .subsets, paper_id: p.id, datasets: datasets,
              metric_ids: [(c)-[:ABOUT {role: 'metrics'}]->()-[:REFERS_TO]->(metric) | metric.id]}
} AS claims, COLLECT {
    UNWIND mentions AS m
    MATCH (m)<-[:ON_DATASET]-(r)-[:QUOTED_FROM {differs: true}]->(source)
    RETURN [r.id, source.id]
} AS quotations, COLLECT {
    UNWIND mentions AS m
    MATCH (m)<-[:ON_DATASET]-(r)<-[edge:CONFLICTS_WITH_RESULT|RESTS_ON]-(start)
    RETURN {start: start.id, type: type(edge), end: r.id, basis: edge.basis, family_key: edge.family_key}
} AS edges;

// name: replace_conflicts
CALL () {
    UNWIND $outdated AS edge
    MATCH (:Item {workspace: $workspace, id: edge.start})-[old:CONFLICTS_WITH_RESULT|RESTS_ON]->(end)
    WHERE end.id = edge.end AND type(old) = edge.type AND old.basis = edge.basis
    DELETE old
}
UNWIND $edges AS edge
MATCH (start:Item {workspace: $workspace, id: edge.start})
MATCH (end:Item {workspace: $workspace, id: edge.end})
CREATE (start)-[:$(edge.type) {basis: edge.basis, family_key: edge.family_key}]->(end);
