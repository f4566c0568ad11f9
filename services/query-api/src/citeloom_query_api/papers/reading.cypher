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
       [(author)-[wrote:WROTE]->(p) | [wrote.position, author.id]] AS author_ids;

// name: list_papers
MATCH (p:Paper {workspace: $workspace, in_library: $in_library})
WHERE p.id > $after[0] AND NOT coalesce(p.document_ids[0], '') IN $hidden
WITH p ORDER BY p.workspace, p.in_library, p.id LIMIT $limit
OPTIONAL MATCH (h:Item {workspace: $workspace, id: p.header_id})
RETURN properties(p) AS paper, h {.affiliations_json} AS header,
       [(author)-[wrote:WROTE]->(p) | [wrote.position, author.id]] AS author_ids, [p.id] AS sort_key
ORDER BY p.id;

// name: read_references
MATCH (:Item {workspace: $workspace, id: $header_id})-[:HAS_REFERENCE]->(r)-[:REFERS_TO]->(p)
RETURN r {.*, paper_id: p.id, in_library: p.in_library, contexts: COLLECT {
    MATCH (r)-[:HAS_CITATION]->(c)
    RETURN c {.text, .marker, .page, .section, .start, .end, .box} ORDER BY c.start
}} AS reference
ORDER BY r.position;
