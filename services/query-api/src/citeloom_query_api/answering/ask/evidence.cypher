// name: locate_pointers
// The span of each pointer: its node's, its own quote's, or that of its document's mention of its entity.
UNWIND range(0, size($pointers) - 1) AS position
WITH position, $pointers[position] AS pointer
OPTIONAL MATCH (node:Item {workspace: $workspace, id: pointer.node_id})
OPTIONAL MATCH (entity:Item {workspace: $workspace, id: pointer.entity_id})
WITH position, pointer, coalesce(node, head(COLLECT {
    MATCH (entity)<-[:REFERS_TO]-(m {source_id: pointer.document_id}) WHERE pointer.quote IS NULL
    RETURN m ORDER BY m.start
})) AS node
MATCH (d:Item {workspace: $workspace, id: coalesce(node.source_id, pointer.document_id)})
WHERE coalesce(d.topic, '') <> 'source.deleted' AND node.unsupported IS NULL
RETURN position, d.id AS document_id, coalesce(d.title, d.filename) AS title, node.id AS node_id, node.box AS box,
       coalesce(node.page, pointer.page, 1) AS page, node.start AS start, node:Result AS is_cell,
       coalesce(node.quote, node.text, pointer.quote, d.title, d.filename, '') AS quote;

// name: read_pages
// The chunks on some pages of some documents. Only those that reach into an extent, or that may hold a quote.
// A quote is given as its opening and its length.
UNWIND $pages AS wanted
MATCH (:Item {workspace: $workspace, id: wanted.document_id})-[:HAS_CHUNK]->(c)
WHERE c.page IN wanted.pages
WITH wanted, collect(c) AS chunks
WITH chunks, wanted.extents + COLLECT {
    UNWIND wanted.quotes AS quote
    UNWIND [c IN chunks WHERE c.text CONTAINS quote[0]] AS c
    RETURN [c.start, c.end + quote[1]]
} AS extents
UNWIND [c IN chunks WHERE any(extent IN extents WHERE c.start < extent[1] AND extent[0] < c.end)] AS c
RETURN c.source_id AS document_id, c.page AS page, c.start AS start, c.text AS text, c.kind AS kind, c.box AS box
ORDER BY document_id, start;
