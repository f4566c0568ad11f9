// name: read_hits
// The index may be ahead of the graph or behind it. A hit counts only if its chunk is current and not being erased.
// A chunk is blank if all its sentences state deleted facts.
UNWIND $hits AS hit
MATCH (c:Item {workspace: $workspace, id: hit.chunk_id})
WHERE c.generation = hit.generation AND trim(c.text) <> ''
MATCH (d:Item {workspace: $workspace, id: c.source_id})
WHERE d.topic <> 'source.deleted'
RETURN c.id AS chunk_id, c.text AS text, c.page AS page, c.box AS box, c.start AS start, c.end AS end,
       c.heading AS heading, c.kind AS kind, d.id AS document_id, d.filename AS filename, d.title AS title,
       d.year AS year, hit.score AS score
ORDER BY score DESC, chunk_id;
