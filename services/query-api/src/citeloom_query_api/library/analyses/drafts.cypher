// name: draft_records
// A draft's header and references, with the keys that may find them in the library.
MATCH (r:Evidence {workspace: $workspace, source_id: $source_id})-[:REFERS_TO]->(p:Paper)
RETURN p.id AS paper_id, r:Header AS is_header,
       r {.doi_key, .arxiv_key, .own_key, .title_key, .author_key, .title, .year, .abstract, .family_names} AS record;

// name: match_records
// For each record, the papers that share a key with it, surest first, and the library papers of its first author.
UNWIND $records AS record
RETURN COLLECT {
    CALL (record) {
        MATCH (r:Record {workspace: $workspace, doi_key: record.doi_key}) RETURN r, 0 AS rank
        UNION MATCH (r:Record {workspace: $workspace, arxiv_key: record.arxiv_key}) RETURN r, 1 AS rank
        UNION MATCH (r:Record {workspace: $workspace, title_key: record.title_key}) RETURN r, 2 AS rank
    }
    MATCH (r)-[:REFERS_TO]->(p)
    RETURN p.id ORDER BY rank, p.id LIMIT 1
} AS paper_ids, COLLECT {
    MATCH (h:Record {workspace: $workspace, author_key: record.author_key})-[:REFERS_TO]->(p)
    WHERE h:Header
    RETURN h {.title, .year, .abstract, .family_names, paper_id: p.id} ORDER BY p.id
} AS same_author;

// name: create_scratch
// Its `expires_at` hides it from every caller.
CREATE (:Workspace {name: $workspace, created_at: datetime({timezone: 'Z'}), generation: 0, erasing: false,
                    expires_at: timestamp() + $lifetime_ms});

// name: list_abandoned
MATCH (w:Workspace)
WHERE w.expires_at < timestamp()
RETURN w.name AS name;
