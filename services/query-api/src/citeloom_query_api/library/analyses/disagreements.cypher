// name: links_between_statements
// The edges of $types that leave the claims and results of some papers, or of all, with the words at both ends.
CALL () {
    UNWIND coalesce($paper_ids, []) AS id
    MATCH (p:Item {workspace: $workspace, id: id}) RETURN p
    UNION
    MATCH (p:Paper {workspace: $workspace, in_library: true}) WHERE $paper_ids IS NULL AND p.id IS NOT NULL RETURN p
}
MATCH (d:Item {workspace: $workspace, id: p.document_ids[0]})-[:MAKES|REPORTS]->(source)
MATCH (source)-[edge:SUPPORTS|CONTRADICTS|QUALIFIES|CONFLICTS_WITH_RESULT|QUOTED_FROM|REPRODUCES|CORRECTS]->(target)
WITH p, d, source, edge, target, CASE
    WHEN edge:CONFLICTS_WITH_RESULT THEN CASE WHEN source:Claim THEN 'beaten' ELSE 'misquotes' END
    WHEN edge:QUOTED_FROM THEN 'quotes'
    ELSE toLower(type(edge))
END AS type
WHERE type IN $types
MATCH (target)<-[:MAKES|REPORTS]-(theirs)-[:HAS_HEADER]->()-[:REFERS_TO]->(other)
WHERE NOT d.id IN $hidden AND NOT theirs.id IN $hidden
RETURN type, edge.basis AS basis,
       source {.id, .page, document_id: d.id, paper: p {.id, .title, .year},
               text: coalesce(source.text, source.label + ': ' + source.quote)} AS source,
       target {.id, .page, document_id: theirs.id, paper: other {.id, .title, .year},
               text: coalesce(target.text, target.label + ': ' + target.quote)} AS target
ORDER BY source.paper.id, source.page, source.id, target.id;
