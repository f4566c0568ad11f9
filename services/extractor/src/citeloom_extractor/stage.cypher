// name: write_mentions
// A Mention is one source's use of one name. Each chunk that holds it has an edge with the first place there.
// The linker's edge and properties are left as they are until it reaches the dirty key.
UNWIND $rows AS row
MERGE (m:Item {workspace: $workspace, id: row.properties.id})
SET m:Mention:Evidence, m += row.properties, m.unsupported = null
FOREACH (old IN [()-[r:HAS_MENTION]->(m) | r] | DELETE old)
WITH collect({mention: m, places: row.places}) AS written
UNWIND written AS entry
UNWIND entry.places AS place
MATCH (c:Item {workspace: $workspace, id: place.chunk_id})
WITH c, entry.mention AS m, place
CREATE (c)-[:HAS_MENTION {start: place.start, end: place.end}]->(m);
