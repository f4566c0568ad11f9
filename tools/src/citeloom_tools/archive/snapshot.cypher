// name: read_workspace
MATCH (w:Workspace {name: $workspace})
WHERE NOT w.erasing AND w.expires_at IS NULL
RETURN w.name AS name, toString(w.created_at) AS created_at, w.generation AS generation,
       w.is_gold IS NOT NULL AS is_gold;

// name: find_erasure
MATCH (j:Job {workspace: $workspace, open: true})
WHERE j.topic IN $topics
RETURN j.id AS id LIMIT 1;

// name: list_files
// Of a page of documents. The backtick is the character after the underscore.
MATCH (d:Item {workspace: $workspace})
WHERE $after < d.id < 'doc`'
RETURN d.id AS id, CASE WHEN d.topic = 'source.deleted' THEN [] ELSE [d.file, d.parsed_file] END AS names
ORDER BY d.workspace, d.id LIMIT $limit;

// name: read_nodes
// A page, with each time that it holds as [key, type, texts].
MATCH (n:Item {workspace: $workspace})
WHERE n.id > $after
WITH n ORDER BY n.workspace, n.id LIMIT $limit
WITH n, properties(n) AS properties
RETURN collect({labels: labels(n), properties: properties, times: [
    key IN [key IN keys(properties) WHERE NOT properties[key] IS :: ANY<
        STRING | INTEGER | FLOAT | BOOLEAN | LIST<STRING> | LIST<INTEGER> | LIST<FLOAT> | LIST<BOOLEAN>
    >] | [key, valueType(properties[key]), [value IN [] + properties[key] | toString(value)]]
]}) AS page;

// name: read_edges
// A page of those that start at these nodes. One hub may have many pages.
UNWIND $ids AS id
MATCH (:Item {workspace: $workspace, id: id})-[edge]->(end)
WITH id, edge, end, elementId(edge) AS position WHERE position > $after
WITH id, edge, end, position ORDER BY position LIMIT $limit
WITH id, edge, end, position, properties(edge) AS properties
RETURN collect({position: position, start: id, type: type(edge), end: end.id, properties: properties, times: [
    key IN [key IN keys(properties) WHERE NOT properties[key] IS :: ANY<
        STRING | INTEGER | FLOAT | BOOLEAN | LIST<STRING> | LIST<INTEGER> | LIST<FLOAT> | LIST<BOOLEAN>
    >] | [key, valueType(properties[key]), [value IN [] + properties[key] | toString(value)]]
]}) AS page;
