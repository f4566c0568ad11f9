// name: concept_days
// The number of days on which each concept came up.
UNWIND $ids AS id
MATCH (c:Item {workspace: $workspace, id: id})
WITH c WHERE COUNT { (c)-[:TAGS]->() } >= $fewest
MATCH (c)-[:TAGS]->(e) WHERE e.role IN $roles AND NOT coalesce(e.skipped, '') IN ['recalled', 'transcript']
WITH c, count(DISTINCT left(e.written_at, 10)) AS days WHERE days >= $fewest
RETURN collect([days, c.id]) AS subjects;

// name: entity_days
// The number of days on which each entity came up, under any of its names.
UNWIND $ids AS id
MATCH (named:Thing {workspace: $workspace, root_id: id})
MATCH (named)<-[:MENTIONS|ABOUT|REFERS_TO]-()<-[:ASSERTS*0..1]-(e)
WHERE e.role IN $roles AND NOT coalesce(e.skipped, '') IN ['recalled', 'transcript']
WITH id, count(DISTINCT left(e.written_at, 10)) AS days WHERE days >= $fewest
RETURN collect([days, id]) AS subjects;

// name: read_subjects
// Each subject's latest episodes with their wording of it, and the concepts that co-occurred with it repeatedly.
UNWIND $ids AS id
MATCH (s:Item {workspace: $workspace, id: id})
RETURN id, coalesce(s.given_kind, s.kind) = 'person' AS is_person,
       EXISTS { (:Thing {workspace: $workspace, root_id: s.root_id})<-[:SPOKEN_BY]-() } AS speaks, COLLECT {
    CALL (s) {
        MATCH (s)-[tag:TAGS]->(e) RETURN e, tag.phrase AS words
        UNION ALL
        MATCH (named:Thing {workspace: $workspace, root_id: s.root_id})
              <-[:MENTIONS|ABOUT|REFERS_TO]-()<-[:ASSERTS*0..1]-(e)
        RETURN e, named.name AS words
    }
    WITH e, words WHERE e.role IN $roles AND NOT coalesce(e.skipped, '') IN ['recalled', 'transcript']
    RETURN [e.position, e.id, left(e.written_at, 10), words] ORDER BY e.position DESC LIMIT $limit
} AS mentions, [
    (s)-[edge:ASSOCIATED]-(other) WHERE size(edge.supports) > 1 AND edge.kind <> 'temporal' AND other.id IN $ids | other.id
] AS associated_ids;
