// name: read_chunks
// The index may be ahead of the graph or behind it, so a chunk counts only if it has the generation that is wanted, if
// one is, and is not being erased. Each comes with those of $entity_ids that it mentions.
UNWIND $wanted AS wanted
MATCH (c:Item {workspace: $workspace, id: wanted.id})
WHERE c.generation = coalesce(wanted.generation, c.generation)
MATCH (d:Item {workspace: $workspace, id: c.source_id})
WHERE d.topic <> 'source.deleted'
RETURN collect(c {
    .id, .generation, .text, .page, .kind, .start, .end, .box, .heading,
    document_id: d.id, document_title: d.title, filename: d.filename, year: d.year, paper_id: d.paper_id,
    has_blanks: d.withheld_json IS NOT NULL, outdated: [(c)-[o:OUTDATED_BY]->() | [o.start, o.end, o.wording]],
    mentioned: CASE WHEN $entity_ids = [] THEN [] ELSE [
        (c)-[:HAS_MENTION]->()-[:REFERS_TO]->(e) WHERE e.id IN $entity_ids |
        [e.id, EXISTS { (e)<-[:PROPOSES|INTRODUCES]-(p) WHERE d.id IN p.document_ids }]
    ] END
}) AS chunks;
