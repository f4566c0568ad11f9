// name: read_runs
// The results that are not held for review, or only for their `open_part`: those of some papers, or else all on some families of data sets.
// With both, those of the papers on the families. With $method_ids, only those of these methods or with values in $tenths.
CALL () {
    UNWIND coalesce($paper_ids, []) AS id
    MATCH (:Item {workspace: $workspace, id: id})<-[:REFERS_TO]-(:Header)<-[:HAS_HEADER]-()-[:REPORTS]->(r)
    RETURN r
    UNION
    UNWIND CASE WHEN $paper_ids IS NULL THEN $family_keys ELSE [] END AS key
    MATCH (:Entity {workspace: $workspace, family_key: key})<-[:REFERS_TO]-()<-[:ON_DATASET]-(r)
    RETURN r
}
WITH r WHERE NOT r.held OR r.open_part IS NOT NULL
MATCH (r)-[:OF_METHOD]->(mention)-[:REFERS_TO]->(method)
WHERE $method_ids IS NULL OR method.id IN $method_ids OR toIntegerOrNull(r.value * 10) IN $tenths
MATCH (r)-[:ON_DATASET]->()-[:REFERS_TO]->(dataset)
WHERE $family_keys IS NULL OR dataset.family_key IN $family_keys
MATCH (r)<-[:REPORTS]-(d)-[:HAS_HEADER]->()-[:REFERS_TO]->(p)
WHERE coalesce(d.topic, '') <> 'source.deleted'
OPTIONAL MATCH (entry:Item {workspace: $workspace, id: coalesce(r.reference_id, mention.reference_id)})
RETURN r {
    .id, .higher_is_better, .split, .subset, .setting, .value, .table, .page, .quote, .open_part,
    origin: r.reported_as, paper_id: p.id, document_id: d.id, date: coalesce(p.first_date, ''),
    method: method {.id, .name},
    dataset: dataset {.id, .name}, family_key: dataset.family_key,
    metric: head([(r)-[:MEASURED_BY]->()-[:REFERS_TO]->(e) | e {.id, .name}]),
    is_variant: 'method_inherited' IN r.doubts,
    is_described: 'method_described' IN r.doubts,
    is_superseded: d.id <> p.document_ids[0],
    is_cited_in_row: r.reference_id IS NOT NULL,
    cited_paper_id: head([(entry)-[:REFERS_TO]->(cited) | cited.id]),
    quoted_from: head([(r)-[edge:QUOTED_FROM]->(source) WHERE NOT edge.differs | source.id]),
    corrected_by: head(COLLECT {
        MATCH (r)<-[edge:CORRECTS]-(fix) RETURN fix.id ORDER BY coalesce(edge.date, '') DESC, fix.id
    })
} AS run
ORDER BY d.id, r.position;
