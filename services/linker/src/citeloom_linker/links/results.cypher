// name: read_materialised
// What each paper's Ledger holds, and which runs of the extractor wrote its evidence as it now is.
UNWIND $ids AS id
OPTIONAL MATCH (p:Item {workspace: $workspace, id: id})
OPTIONAL MATCH (ledger:Item {workspace: $workspace, id: 'ledger_' + id})
RETURN id, ledger.family_keys AS family_keys, ledger.sheets AS sheets, ledger.written_in AS was_written_in, COLLECT {
    UNWIND p.document_ids AS document_id
    MATCH (:Item {workspace: $workspace, id: document_id})-[:HAS_HEADER]->(h)
    RETURN h.generation + ' ' + h.run + ' ' + h.topic_written
} AS written_in;

// name: write_materialised
// Returns the papers that cite these, and have results on a family that has changed. Null stands for any family.
UNWIND $papers AS paper
MERGE (ledger:Item {workspace: $workspace, id: 'ledger_' + paper.id})
SET ledger:Ledger, ledger.family_keys = paper.family_keys, ledger.sheets = paper.sheets, ledger.written_in = paper.written_in
WITH paper
MATCH (:Item {workspace: $workspace, id: paper.id})<-[:REFERS_TO]-()<-[:HAS_REFERENCE|AMENDS]-()-[:REFERS_TO]->(citer)
OPTIONAL MATCH (theirs:Item {workspace: $workspace, id: 'ledger_' + citer.id})
WITH citer, theirs.family_keys AS families, paper.changed AS changed
WHERE families IS NULL OR any(key IN families WHERE changed IS NULL OR key IN changed)
RETURN collect(DISTINCT citer.id) AS citer_ids;
