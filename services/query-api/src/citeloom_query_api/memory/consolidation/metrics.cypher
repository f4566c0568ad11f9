// name: weigh_associations
// Of those that are not archived.
MATCH (c:Item {workspace: $workspace})-[edge:ASSOCIATED]->()
WHERE c.id STARTS WITH 'concept_' + $user + '_' AND edge.archived_at IS NULL
RETURN count(edge) AS associations, sum(edge.weight) AS weight, count(CASE edge.kind WHEN 'causal' THEN 1 END) AS causal;

// name: count_concepts
// Those that are not archived, and those of them that tag episodes of more than one day.
MATCH (c:Item {workspace: $workspace}) WHERE c.id STARTS WITH 'concept_' + $user + '_' AND c.archived_at IS NULL
WITH [(c)-[:TAGS]->(e) | left(e.written_at, 10)] AS days
RETURN count(*) AS concepts, count(CASE WHEN any(day IN days WHERE day <> days[0]) THEN 1 END) AS lasting;

// name: read_chains
// The subject and the object of each fact that is not archived, and the entities that speak.
RETURN COLLECT {
    MATCH (f:Item {workspace: $workspace})-[edge:RESTED_ON]->(a)
    WHERE f.id STARTS WITH 'fact_' + $user + '_' AND f.archived_at IS NULL AND edge.until IS NULL
    MATCH (subject)<-[:REFERS_TO {role: 'subject'}]-(a)-[:REFERS_TO {role: 'value'}]->(object)
    RETURN DISTINCT [subject.root_id, object.root_id]
} AS links, COLLECT {
    MATCH (entity:Item {workspace: $workspace})
    WHERE entity.id STARTS WITH 'thing_' + $user + '_' AND (entity)<-[:SPOKEN_BY]-({role: 'user'})
    RETURN entity.root_id
} AS selves;
