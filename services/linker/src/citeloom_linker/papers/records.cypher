// name: read_record_groups
// The distinct keys of the records that have any of these, and where they point now. A hub has many records but few rows.
// A key is passed over if all its records have been read already, as works of one of $read_authors.
UNWIND $keys AS key
CALL (key) {
    MATCH (r:Record {workspace: $workspace, doi_key: key}) RETURN r
    UNION MATCH (r:Record {workspace: $workspace, arxiv_key: key}) RETURN r
    UNION MATCH (r:Record {workspace: $workspace, own_key: key}) RETURN r
    UNION MATCH (r:Record {workspace: $workspace, title_key: key}) RETURN r
    UNION MATCH (r:Record {workspace: $workspace, author_key: key}) RETURN r
}
WITH key, collect(r) AS records
WHERE any(r IN records WHERE NOT coalesce(r.author_key, '') IN $read_authors)
UNWIND records AS r
WITH DISTINCT r
RETURN [r.doi_key, r.arxiv_key, r.own_key, r.title_key] AS keys, r:Header AS is_header, min(r.author_key) AS author_key,
       min(r.title) AS title, max(r.family_names) AS family_names, min(r.year) AS year, max(r.abstract) AS abstract,
       count(coalesce(r.doi, r.locator)) > 0 AS is_placed,
       collect(DISTINCT coalesce(head([(r)-[:REFERS_TO]->(p) | p.id]), '')) AS paper_ids;

// name: move_records
// Points the records with some keys at a paper. Of those that pointed elsewhere, returns their keys and their citers'.
UNWIND $moves AS move
MERGE (p:Item {workspace: $workspace, id: move.paper_id})
SET p:Paper, p.dirty_key = move.dirty_key
WITH p, move
MATCH (r:Record {workspace: $workspace, own_key: move.own_key})
WHERE (r:Header) = move.is_header AND NOT (r)-[:REFERS_TO]->(p)
  AND all(field IN ['doi_key', 'arxiv_key', 'title_key'] WHERE coalesce(r[field], '') = coalesce(move[field], ''))
WITH p, r, [(r)-[edge:REFERS_TO]->() | edge] AS earlier
FOREACH (old IN earlier | DELETE old)
CREATE (r)-[:REFERS_TO]->(p)
WITH r WHERE size(earlier) > 0
RETURN collect(DISTINCT r.own_key) AS moved_keys, collect(DISTINCT r.citing_key) AS citing_keys;

// name: read_records
// What each paper's headers say, or else its references. One that nothing refers to has neither.
UNWIND $ids AS id
MATCH (p:Item {workspace: $workspace, id: id})
WITH p, [(h:Header)-[:REFERS_TO]->(p) | h {.id, .source_id, .title, .year, .date, .venue, .doi, .arxiv_id, .authors}] AS headers
RETURN p.id AS id, coalesce(p.document_ids, []) AS document_ids, CASE WHEN p.in_library THEN p.title END AS title,
       headers, COLLECT {
    MATCH (r:Reference)-[:REFERS_TO]->(p) WHERE size(headers) = 0
    WITH r {.title, .year, .venue, .doi, .arxiv_id, .authors} AS variant, count(*) AS count
    RETURN variant {.*, count}
} AS variants;

// name: describe_papers
// A document is written only if its paper has changed, since that waits for its worker.
UNWIND $papers AS paper
MATCH (p:Item {workspace: $workspace, id: paper.id})
SET p += paper
WITH p
UNWIND p.document_ids AS id
MATCH (d:Item {workspace: $workspace, id: id})
WHERE coalesce(d.paper_id, '') <> p.id
SET d.paper_id = p.id;

// name: delete_papers
UNWIND $ids AS id
MATCH (p:Item {workspace: $workspace, id: id})
DETACH DELETE p;

// name: link_exact_references
// Points each new reference of a source at the paper of a linked one that has the same $fields.
// Gives a row for each of the source's records, with the stub's id if the reference describes it in other words.
MATCH (:Item {workspace: $workspace, id: $source_id})-[:HAS_HEADER]->(h)
UNWIND [h] + [(h)-[:HAS_REFERENCE|AMENDS]->(r) | r] AS r
WITH r, CASE WHEN r:Reference AND NOT (r)-[:REFERS_TO]->() THEN head(COLLECT {
    MATCH (twin:Record {workspace: $workspace, own_key: r.own_key})
    WHERE twin:Reference AND all(field IN $fields WHERE coalesce(twin[field], '') = coalesce(r[field], ''))
    MATCH (twin)-[:REFERS_TO]->(p)
    RETURN p LIMIT 1
}) END AS p
FOREACH (_ IN CASE WHEN p IS NULL THEN [] ELSE [1] END | CREATE (r)-[:REFERS_TO]->(p))
RETURN r.dirty_keys AS dirty_keys, p IS NOT NULL AS is_linked, CASE
    WHEN NOT p.in_library AND any(field IN $described WHERE coalesce(r[field] <> p[field], r[field] IS NOT NULL)) THEN p.id
END AS reworded_id;

// name: read_dependents
// The dirty keys of each key's paper, and of the names that it owns or is cited beside.
UNWIND $keys AS key
CALL (key) {
    MATCH (p:Item {workspace: $workspace, id: 'paper_' + key}) RETURN p
    UNION MATCH (:Record {workspace: $workspace, own_key: key})-[:REFERS_TO]->(p) RETURN p
}
WITH DISTINCT p
WITH p, COLLECT { MATCH (r)-[:REFERS_TO]->(p) RETURN DISTINCT r.own_key } AS own_keys
CALL (p, own_keys) {
    RETURN 'sheets' AS kind, p.id AS key
    UNION
    UNWIND own_keys AS own_key
    MATCH (m:Mention {workspace: $workspace, cited_key: own_key})
    RETURN 'name' AS kind, m.name_key AS key
    UNION
    UNWIND own_keys AS own_key
    MATCH (m:Mention {workspace: $workspace, owner_key: own_key})
    RETURN 'name' AS kind, m.name_key AS key
}
RETURN DISTINCT kind, key;

// name: read_citers
// The dirty keys of the papers whose references have moved, of the names beside those, and of the citers' own names.
UNWIND $citing_keys AS citing_key
MATCH (:Record {workspace: $workspace, own_key: citing_key})-[:REFERS_TO]->(p {in_library: true})
RETURN 'sheets' AS kind, p.id AS key
UNION
UNWIND $moved_keys AS moved_key
MATCH (m:Mention {workspace: $workspace, cited_key: moved_key})
RETURN 'name' AS kind, m.name_key AS key
UNION
UNWIND $citing_keys + $moved_keys AS own_key
MATCH (m:Mention {workspace: $workspace, owner_key: own_key})
RETURN 'name' AS kind, m.name_key AS key;
