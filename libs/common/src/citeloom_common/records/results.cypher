// name: read_materialised_results
// The stored results of some papers, of all papers on some families of datasets, or of those papers on those families.
// A paper's corrections are read afresh, since other papers make them. The one that stands comes last.
CALL () {
    UNWIND coalesce($paper_ids, []) AS id
    MATCH (p:Item {workspace: $workspace, id: id})
    RETURN p
    UNION
    UNWIND CASE WHEN $paper_ids IS NULL THEN $family_keys ELSE [] END AS key
    MATCH (:Entity {workspace: $workspace, family_key: key})<-[:REFERS_TO]-(m)
    WHERE (m)<-[:ON_DATASET]-()
    MATCH (:Item {workspace: $workspace, id: m.source_id})-[:HAS_HEADER]->()-[:REFERS_TO]->(p)
    RETURN p
}
OPTIONAL MATCH (ledger:Item {workspace: $workspace, id: 'ledger_' + p.id})
WITH p, ledger, ledger.family_keys AS families, ledger.sheets AS stored
RETURN collect({
    paper_id: p.id,
    by_family: [i IN range(0, coalesce(size(families), 0) - 1) WHERE $family_keys IS NULL OR families[i] IN $family_keys | stored[i]],
    is_materialised: families IS NOT NULL,
    quotations: coalesce(ledger.quotations_json, '{}'),
    document_ids: COLLECT {
        UNWIND p.document_ids AS id
        MATCH (d:Item {workspace: $workspace, id: id}) WHERE coalesce(d.topic, '') <> 'source.deleted'
        RETURN id
    },
    corrections: CASE WHEN (p)<-[:CORRECTS]-() THEN COLLECT {
        MATCH (p)<-[:CORRECTS]-(erratum)
        UNWIND erratum.document_ids AS id
        MATCH (:Item {workspace: $workspace, id: id})-[:REPORTS]->(fix)-[edge:CORRECTS]->(old)
        RETURN [old.id, fix.id] ORDER BY coalesce(edge.date, ''), fix.id DESC
    } ELSE [] END
}) AS papers;

// name: resolve_results
// The results of some papers that are not held for review, or only for their `open_part`, with their names resolved.
UNWIND $paper_ids AS paper_id
MATCH (p:Item {workspace: $workspace, id: paper_id})
UNWIND p.document_ids AS document_id
MATCH (d:Item {workspace: $workspace, id: document_id})
WHERE coalesce(d.topic, '') <> 'source.deleted'
WITH paper_id, document_id, d, coalesce(p.first_date, '') AS date, document_id <> p.document_ids[0] AS is_superseded
MATCH (d)-[:REPORTS]->(r)
WHERE NOT r.held OR r.open_part IS NOT NULL
MATCH (r)-[:OF_METHOD]->(mention)-[:REFERS_TO]->(method)
MATCH (r)-[:ON_DATASET]->()-[:REFERS_TO]->(dataset)
WHERE dataset.family_key IS NOT NULL AND ($family_keys IS NULL OR dataset.family_key IN $family_keys)
OPTIONAL MATCH (entry:Item {workspace: $workspace, id: coalesce(r.reference_id, mention.reference_id)})
RETURN collect(r {
    .id, .position, .higher_is_better, .split, .subset, .setting, .value, .table, .page, .quote, .open_part,
    origin: r.reported_as, paper_id: paper_id, document_id: document_id, date: date, is_superseded: is_superseded,
    method: method {.id, .name},
    dataset: dataset {.id, .name}, family_key: dataset.family_key,
    metric: head([(r)-[:MEASURED_BY]->()-[:REFERS_TO]->(e) | e {.id, .name}]),
    is_variant: 'method_inherited' IN r.doubts,
    is_described: 'method_described' IN r.doubts,
    is_cited_in_row: r.reference_id IS NOT NULL,
    cited_paper_id: head([(entry)-[:REFERS_TO]->(cited) | cited.id]),
    quoted_from: CASE WHEN $with_links THEN head([(r)-[edge:QUOTED_FROM]->(source) WHERE NOT edge.differs | source.id]) END,
    corrected_by: CASE WHEN $with_links THEN head(COLLECT {
        MATCH (r)<-[edge:CORRECTS]-(fix) RETURN fix.id ORDER BY coalesce(edge.date, '') DESC, fix.id
    }) END
}) AS results;
