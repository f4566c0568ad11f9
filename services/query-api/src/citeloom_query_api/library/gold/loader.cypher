// name: holds_anything
// The library's lock outlives its last document.
RETURN EXISTS { MATCH (n:Item {workspace: $workspace}) WHERE n.id IS NOT NULL AND NOT n:Lock } AS found;

// name: write_gold_nodes
// The labels come from a closed set in the code, and never from the file.
UNWIND $rows AS row
CREATE (n:Item)
SET n = row.properties, n.workspace = $workspace, n:$(row.labels);

// name: write_gold_edges
UNWIND $rows AS row
MATCH (start:Item {workspace: $workspace, id: row.start})
MATCH (end:Item {workspace: $workspace, id: row.end})
CREATE (start)-[made:$(row.type)]->(end)
SET made = row.properties;

// name: mark_gold
// From now on the workspace refuses uploads and edits.
MATCH (w:Workspace {name: $workspace})
SET w.is_gold = true;
