// name: read_works
// The library's papers or the stubs, each with what the user's catalogue says of its documents.
MATCH (p:Paper {workspace: $workspace, in_library: $in_library})
WHERE p.id IS NOT NULL AND NOT coalesce(p.document_ids[0], '') IN $hidden
WITH p, COLLECT {
    UNWIND coalesce(p.document_ids, []) AS id
    MATCH (d:Item {workspace: $workspace, id: id})
    RETURN d {.id, .entry_json, .filename, .all_collections, .all_tags}
} AS documents
RETURN p {.id, .title, .authors, .year, .date, .venue, .doi, .arxiv_id} AS paper, documents
ORDER BY p.id;
