// name: clear_verdicts
// Deletes the verdict edges of every version of these papers. Returns the dataset families to check again.
UNWIND $ids AS id
MATCH (p:Item {workspace: $workspace, id: id})
UNWIND p.document_ids AS document_id
MATCH (:Item {workspace: $workspace, id: document_id})-[:MAKES|REPORTS]->(item)
MATCH (item)-[edge:SUPPORTS|CONTRADICTS|QUALIFIES|CONFLICTS_WITH_RESULT|RESTS_ON]-()
WITH DISTINCT edge, edge.family_key AS family_key
DELETE edge
RETURN DISTINCT family_key;

// name: read_partners
// The papers with claims that each of these cites or is cited by, and those with a claim on the same two methods.
UNWIND $ids AS id
MATCH (p:Item {workspace: $workspace, id: id})
MATCH (d:Item {workspace: $workspace, id: p.document_ids[0]})
WHERE (d)-[:MAKES]->()
CALL (p, d) {
    MATCH (p)-[:CITES]-(partner {in_library: true})
    RETURN partner
    UNION
    MATCH (d)-[:MAKES]->(claim)-[:ABOUT {role: 'subjects'}]->()-[:REFERS_TO]->(subject)
    MATCH (claim)-[:ABOUT {role: 'rivals'}]->()-[:REFERS_TO]->(rival)
    MATCH (subject)<-[:REFERS_TO]-()<-[first:ABOUT]-(other)-[second:ABOUT]->()-[:REFERS_TO]->(rival)
    WHERE other <> claim AND first.role <> second.role
    MATCH (other)<-[:MAKES]-()-[:HAS_HEADER]->()-[:REFERS_TO]->(partner)
    RETURN DISTINCT partner ORDER BY partner.id LIMIT $max_uncited
}
MATCH (theirs:Item {workspace: $workspace, id: partner.document_ids[0]})
WHERE partner <> p AND (theirs)-[:MAKES]->()
RETURN DISTINCT id, partner.id AS partner_id;

// name: read_claims
// Each paper in the shape of `PaperClaims`, without its results.
UNWIND $ids AS id
MATCH (p:Item {workspace: $workspace, id: id})
MATCH (d:Item {workspace: $workspace, id: p.document_ids[0]})
RETURN id, d.id AS document_id, coalesce(p.first_date, '') AS date,
       COLLECT { MATCH (p)-[:PROPOSES]->(e) RETURN e {.id, .name} ORDER BY e.id } AS proposes,
       [(p)-[edge:CITES]->(cited {in_library: true}) | [cited.id, edge.intent]] AS cites,
       COLLECT {
           MATCH (d)-[:MAKES]->(c)
           WITH c, COLLECT {
               MATCH (c)-[edge:ABOUT]->()-[:REFERS_TO]->(e)
               RETURN {role: edge.role, entity: e {.id, .name}} ORDER BY edge.position
           } AS about
           RETURN c {
               .id, .text, .type, .direction, .subsets, .origin,
               subjects: [each IN about WHERE each.role = 'subjects' | each.entity],
               rivals: [each IN about WHERE each.role = 'rivals' | each.entity],
               datasets: [each IN about WHERE each.role = 'datasets' | each.entity],
               metrics: [each IN about WHERE each.role = 'metrics' | each.entity]
           } ORDER BY c.start
       } AS claims;

// name: replace_relations
CALL () {
    UNWIND $pairs AS pair
    MATCH (p:Item {workspace: $workspace, id: pair[0]})
    UNWIND p.document_ids AS document_id
    MATCH (:Item {workspace: $workspace, id: document_id})-[:MAKES]->(claim)
    MATCH (claim)-[old:SUPPORTS|CONTRADICTS|QUALIFIES]-()<-[:MAKES]-({paper_id: pair[1]})
    DELETE old
}
UNWIND $relations AS relation
MATCH (start:Item {workspace: $workspace, id: relation.start})
MATCH (end:Item {workspace: $workspace, id: relation.end})
CREATE (start)-[made:$(relation.type)]->(end)
SET made = relation.properties;
