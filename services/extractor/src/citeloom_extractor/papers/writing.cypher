// name: write_header
// A Record names a paper by its keys. The linker's edge is left as it is until it reaches the dirty key.
MATCH (d:Item {workspace: $workspace, id: $source_id})
UNWIND $rows AS row
MERGE (h:Item {workspace: $workspace, id: row.properties.id})
SET h:Header:Record:Evidence, h = row.properties, h.workspace = $workspace
MERGE (d)-[:HAS_HEADER]->(h);

// name: write_references
UNWIND $rows AS row
MATCH (h:Item {workspace: $workspace, id: row.header_id})
MERGE (r:Item {workspace: $workspace, id: row.properties.id})
SET r:Reference:Record:Evidence, r = row.properties, r.workspace = $workspace
MERGE (h)-[:HAS_REFERENCE]->(r);

// name: write_citations
// A Citation is a sentence, or a table's row, that cites an entry.
UNWIND $rows AS row
MATCH (r:Item {workspace: $workspace, id: row.reference_id})
MERGE (c:Item {workspace: $workspace, id: row.properties.id})
SET c:Citation:Evidence, c = row.properties, c.workspace = $workspace
MERGE (r)-[:HAS_CITATION]->(c);
