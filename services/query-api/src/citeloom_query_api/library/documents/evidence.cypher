// name: read_item
// The span of one item of a document's evidence.
MATCH (e:Item {workspace: $workspace, id: $id})
WHERE e.source_id = $document_id AND e.start IS NOT NULL
RETURN e.start AS start, e.end AS end, e.page AS page, CASE WHEN e:Result THEN e.box END AS cell;
