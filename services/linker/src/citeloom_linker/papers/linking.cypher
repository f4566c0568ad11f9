// name: read_namings
// The distinct keys of the records that have any of these, and where they point now. A hub has many records but few rows.
UNWIND $keys AS key
CALL (key) {
    MATCH (r:Record {workspace: $workspace, doi_key: key}) RETURN r
    UNION MATCH (r:Record {workspace: $workspace, arxiv_key: key}) RETURN r
    UNION MATCH (r:Record {workspace: $workspace, own_key: key}) RETURN r
    UNION MATCH (r:Record {workspace: $workspace, title_key: key}) RETURN r
}
RETURN DISTINCT [r.doi_key, r.arxiv_key, r.own_key, r.title_key] AS keys, r:Header AS is_header,
       head([(r)-[:REFERS_TO]->(p) | p.id]) AS paper_id;

// name: move_records
// Points the records with some keys at a paper. Returns the keys of the papers whose references have moved.
UNWIND $moves AS move
MERGE (p:Item {workspace: $workspace, id: move.paper_id})
SET p:Paper, p.dirty_key = move.dirty_key
WITH p, move
MATCH (r:Record {workspace: $workspace, own_key: move.own_key})
WHERE (r:Header) = move.is_header AND NOT (r)-[:REFERS_TO]->(p)
  AND all(field IN ['doi_key', 'arxiv_key', 'title_key'] WHERE coalesce(r[field], '') = coalesce(move[field], ''))
FOREACH (old IN [(r)-[edge:REFERS_TO]->() | edge] | DELETE old)
CREATE (r)-[:REFERS_TO]->(p)
RETURN collect(DISTINCT coalesce(r.citing_key, r.own_key)) AS citing_keys;

// name: read_records
// What each paper's headers say, or else its references. One that nothing refers to has neither.
UNWIND $ids AS id
MATCH (p:Item {workspace: $workspace, id: id})
WITH p, [(h:Header)-[:REFERS_TO]->(p) |
         h {.id, .source_id, .title, .year, .date, .venue, .doi, .arxiv_id, .authors, .author_keys}] AS headers
RETURN p.id AS id, headers, COLLECT {
    MATCH (r:Reference)-[:REFERS_TO]->(p) WHERE size(headers) = 0
    WITH r {.title, .year, .venue, .doi, .arxiv_id, .authors} AS reading, count(*) AS count
    RETURN reading {.*, count}
} AS readings;

// name: describe_papers
UNWIND $papers AS paper
MATCH (p:Item {workspace: $workspace, id: paper.id})
SET p += paper;

// name: delete_papers
UNWIND $ids AS id
MATCH (p:Item {workspace: $workspace, id: id})
DETACH DELETE p;

// name: link_authors
// From the entities that the paper's header names. A stub has no header, and so loses its edges.
UNWIND $ids AS id
MATCH (p:Item {workspace: $workspace, id: id})
FOREACH (old IN [()-[edge:WROTE]->(p) | edge] | DELETE old)
WITH p
MATCH (h:Item {workspace: $workspace, id: p.header_id})
UNWIND range(0, size(h.author_keys) - 1) AS position
MATCH (m:Mention {workspace: $workspace, name_key: h.author_keys[position]})
WHERE m.source_id = h.source_id
MATCH (m)-[:REFERS_TO]->(author)
WITH p, author, min(position) AS position
CREATE (author)-[:WROTE {position: position}]->(p);

// name: link_citations
// Makes each paper's CITES edges those that its documents' references call for. Edges that are right are not written.
UNWIND $ids AS id
MATCH (p:Item {workspace: $workspace, id: id})
WITH p, COLLECT {
    MATCH (h:Header)-[:REFERS_TO]->(p)
    MATCH (h)-[:HAS_REFERENCE]->()-[:REFERS_TO]->(cited) WHERE cited <> p
    RETURN DISTINCT cited
} AS wanted, [(p)-[:CITES]->(cited) | cited] AS present
FOREACH (old IN [(p)-[edge:CITES]->(cited) WHERE NOT cited IN wanted | edge] | DELETE old)
FOREACH (cited IN [each IN wanted WHERE NOT each IN present] | CREATE (p)-[:CITES]->(cited));
