// name: read_paper_evidence
// What each library paper says, with its names and references resolved. The shape is that of `PaperEvidence`.
UNWIND $ids AS id
MATCH (p:Item {workspace: $workspace, id: id})
MATCH (h:Item {workspace: $workspace, id: p.header_id})
RETURN p {
    .id, .year, .is_erratum, author_mention_ids: h.author_mention_ids,
    institution_mention_ids: h.institution_mentions_json, venue_mention_id: h.venue_mention_id,
    names: COLLECT {
        MATCH (m:Evidence {workspace: $workspace, source_id: h.source_id})
        WHERE m.work_key IS NOT NULL
        MATCH (m)-[:REFERS_TO]->(e)
        OPTIONAL MATCH (reference:Item {workspace: $workspace, id: m.reference_id})
        RETURN m {
            .id, .name, .type, .roles, entity_id: e.id, parents: coalesce(m.parents_json, '[]'),
            paper_id: coalesce(e.paper_id, head([(reference)-[:REFERS_TO]->(cited) | cited.id]))
        } ORDER BY m.id
    },
    references: COLLECT {
        UNWIND p.document_ids AS document_id
        MATCH (:Item {workspace: $workspace, id: document_id})-[:HAS_HEADER]->()-[edge:HAS_REFERENCE|AMENDS]->(r)
        MATCH (r)-[:REFERS_TO]->(cited)
        RETURN {
            paper_id: cited.id, in_library: cited.in_library, amends: edge:AMENDS,
            sentences: [(r)-[:HAS_CITATION]->(c) WHERE c.intent IS NOT NULL |
                        c {.id, .intent, confidence: c.intent_confidence, origin: c.intent_origin}]
        }
    }
} AS paper;

// name: clear_edges
// A paper's Ledger lists the nodes at which its edges start. It outlives the paper, whose edges between entities must go too.
// It is deleted unless it is in $kept. Returns the keys that its edges had marked.
UNWIND $ids AS id
MATCH (ledger:Item {workspace: $workspace, id: 'ledger_' + id})
CALL (ledger, id) {
    UNWIND ledger.start_ids AS start_id
    MATCH (:Item {workspace: $workspace, id: start_id})-[edge {paper_id: id}]->()
    DELETE edge
}
WITH id, ledger, coalesce(ledger.dirty_keys, []) AS keys
FOREACH (_ IN CASE WHEN id IN $kept THEN [] ELSE [1] END | DELETE ledger)
RETURN keys;

// name: write_edges
// The types come from a closed set in the code, and never from a source's text.
MERGE (ledger:Item {workspace: $workspace, id: 'ledger_' + $id})
SET ledger:Ledger, ledger.dirty_keys = $dirty_keys, ledger.quotations_json = $quotations_json,
    ledger.start_ids = COLLECT { UNWIND $edges AS edge RETURN DISTINCT edge.start }
WITH 1 AS written
UNWIND $edges AS edge
MATCH (start:Item {workspace: $workspace, id: edge.start})
MATCH (end:Item {workspace: $workspace, id: edge.end})
CREATE (start)-[made:$(edge.type)]->(end)
SET made = edge.properties, made.paper_id = $id;
