// name: resolve_paper
// The paper with this id, or else the one that the records with the id's key point at now.
CALL () {
    MATCH (p:Item {workspace: $workspace, id: $id}) RETURN p, 0 AS rank
    UNION
    CALL () {
        MATCH (r:Record {workspace: $workspace, doi_key: $key}) RETURN r
        UNION MATCH (r:Record {workspace: $workspace, arxiv_key: $key}) RETURN r
        UNION MATCH (r:Record {workspace: $workspace, own_key: $key}) RETURN r
        UNION MATCH (r:Record {workspace: $workspace, title_key: $key}) RETURN r
    }
    MATCH (r)-[:REFERS_TO]->(p)
    RETURN p, 1 AS rank
}
RETURN p.id AS id
ORDER BY rank, id LIMIT 1;

// name: read_paper
// A paper whose document is being erased is hidden until it is gone, or is a stub again.
MATCH (p:Item {workspace: $workspace, id: $id})
WHERE NOT coalesce(p.document_ids[0], '') IN $hidden
OPTIONAL MATCH (h:Item {workspace: $workspace, id: p.header_id})
RETURN properties(p) AS paper, h {.id, .source_id, .abstract, .affiliations_json, .sections_json} AS header,
       [(author)-[wrote:WROTE]->(p) | [wrote.position, author.id]] AS author_ids,
       {corrects: COLLECT { MATCH (p)-[:CORRECTS]->(other) RETURN other.id ORDER BY other.id },
        corrected_by: COLLECT { MATCH (p)<-[:CORRECTS]-(other) RETURN other.id ORDER BY other.id }} AS errata,
       COLLECT {
           UNWIND coalesce(p.document_ids, []) AS id
           MATCH (d:Item {workspace: $workspace, id: id}) WHERE d.citation_key IS NOT NULL RETURN d.citation_key
       }[0] AS citation_key;

// name: list_papers
// A page of the library's papers, or of the stubs.
MATCH (p:Paper {workspace: $workspace, in_library: $in_library})
WHERE p.id > $after[0] AND NOT coalesce(p.document_ids[0], '') IN $hidden
WITH p ORDER BY p.workspace, p.in_library, p.id LIMIT $limit
OPTIONAL MATCH (h:Item {workspace: $workspace, id: p.header_id})
RETURN properties(p) AS paper, h {.affiliations_json} AS header,
       [(author)-[wrote:WROTE]->(p) | [wrote.position, author.id]] AS author_ids, [p.id] AS sort_key,
       COLLECT {
           UNWIND coalesce(p.document_ids, []) AS id
           MATCH (d:Item {workspace: $workspace, id: id}) WHERE d.citation_key IS NOT NULL RETURN d.citation_key
       }[0] AS citation_key
ORDER BY p.id;

// name: read_references
// A reference list, each entry with its paper, its intent and the sentences that cite it.
MATCH (citing)<-[:REFERS_TO]-(:Item {workspace: $workspace, id: $header_id})-[:HAS_REFERENCE]->(r)-[:REFERS_TO]->(p)
OPTIONAL MATCH (citing)-[edge:CITES]->(p)
RETURN r {.*, paper_id: p.id, in_library: p.in_library, intent: edge.intent, intent_decided_by: edge.decided_by,
          intent_basis: edge.basis, contexts: COLLECT {
    MATCH (r)-[:HAS_CITATION]->(c)
    RETURN c {.text, .marker, .page, .section, .start, .end, .box} ORDER BY c.start
}} AS reference
ORDER BY r.position;

// name: read_claims
// A document's claims, with what they are about, the older claims that they bear on, and the numbers that beat them.
MATCH (:Item {workspace: $workspace, id: $id})-[:MAKES]->(c)
WITH c, COLLECT {
    MATCH (c)-[edge:ABOUT]->()-[:REFERS_TO]->(e)
    RETURN {role: edge.role, entity: e {.id, .name}} ORDER BY edge.position
} AS about, COLLECT {
    MATCH (c)-[edge:CONFLICTS_WITH_RESULT]->(r)<-[:REPORTS]-(d)
    RETURN {result_id: r.id, paper_id: d.paper_id, basis: edge.basis} ORDER BY edge.basis
} AS conflicts
RETURN c {
    .id, .text, .page, .box, .type, .origin, conflicts: conflicts,
    about: [each IN about WHERE each.role IN ['subjects', 'rivals'] | each.entity],
    scope: {
        datasets: [each IN about WHERE each.role = 'datasets' | each.entity],
        metrics: [each IN about WHERE each.role = 'metrics' | each.entity],
        subsets: c.subsets
    },
    verdict: CASE WHEN c.type <> 'sota' THEN null WHEN size(conflicts) > 0 THEN 'beaten'
                  WHEN EXISTS { (c)-[:RESTS_ON]->() } THEN 'stands' ELSE 'unchecked' END,
    relations: COLLECT {
        MATCH (c)-[edge:SUPPORTS|CONTRADICTS|QUALIFIES]->(other)<-[:MAKES]-(d)
        RETURN edge {.basis, .decided_by, .result_ids, .origin, type: toLower(type(edge)),
                     claim_id: other.id, paper_id: d.paper_id}
        ORDER BY other.id
    }
} AS claim
ORDER BY c.start;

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
