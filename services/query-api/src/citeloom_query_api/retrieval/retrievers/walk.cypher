// name: walk
// One step from each seed, to the texts that share a thing or a concept with it or are related to it.
// What only two texts share is a tie of strength 1.
// The library's nodes are shared, so a step from one never leads into memory. Hubs are passed over.
UNWIND $seed_ids AS id
MATCH (seed:Item {workspace: $workspace, id: id})
CALL (seed) {
    MATCH (seed)-[:MENTIONS|ABOUT]->(thing)
    WITH DISTINCT thing WHERE NOT (thing)<-[:SPOKEN_BY]-() AND COUNT { (thing)<-[:MENTIONS]-() } <= $hub
    WITH thing LIMIT $things
    MATCH (same:Thing {workspace: $workspace, root_id: thing.root_id})<-[:MENTIONS]-(other)
    WITH thing, collect(DISTINCT other) AS others WHERE size(others) <= $hub
    UNWIND others AS other
    RETURN other, 'shared_entity' AS signal, thing.name AS ground, 2.0 / size(others) AS strength
    UNION ALL
    MATCH (seed)<-[tag:TAGS]-(concept)
    WITH tag, concept, COUNT { (concept)-[:TAGS]->() } AS texts WHERE 1 < texts <= $hub
    MATCH (concept)-[:TAGS]->(other)
    RETURN other, 'shared_concept' AS signal, tag.phrase AS ground, 2.0 / texts AS strength
    UNION ALL
    MATCH (seed:Memory)<-[tag:TAGS]-(concept) WHERE COUNT { (concept)-[:TAGS]->() } <= $hub
    MATCH (concept)-[tie:ASSOCIATED]-(near) WHERE tie.archived_at IS NULL AND NOT (near)-[:TAGS]->(seed)
    WITH tag, tie, near ORDER BY tie.weight DESC, near.id LIMIT $ties
    WITH tag, tie, near WHERE COUNT { (near)-[:TAGS]->() } <= $hub
    MATCH (near)-[:TAGS]->(other)
    RETURN other, 'associated' AS signal, tag.phrase AS ground, tie.weight AS strength
    UNION ALL
    MATCH (seed)-[edge:RELATES_TO]->(other)
    RETURN other, 'related' AS signal, '' AS ground, edge.weight AS strength
    UNION ALL
    MATCH (seed)<-[edge:RELATES_TO]-(other) WHERE (other:Memory) = (seed:Memory)
    RETURN other, 'related' AS signal, '' AS ground, edge.weight AS strength
}
WITH * WHERE other <> seed
RETURN collect([id, other.id, other:Chunk, signal, ground, strength]) AS steps;
