// name: write_mentions
// A Mention is one source's use of one name. Each chunk that holds it has an edge with the first place there.
// The linker's edge and properties are left as they are until it reaches the dirty key.
// Returns the dirty keys that an earlier extraction had and this one lacks.
UNWIND $rows AS row
MERGE (m:Item {workspace: $workspace, id: row.properties.id})
WITH m, row, [key IN coalesce(m.dirty_keys, []) WHERE NOT key IN row.properties.dirty_keys] AS outdated
SET m:Mention:Evidence, m += row.properties, m.unsupported = null
FOREACH (old IN [()-[r:HAS_MENTION]->(m) | r] | DELETE old)
WITH collect({mention: m, places: row.places}) AS written, collect(outdated) AS outdated
CALL (written) {
    UNWIND written AS entry
    UNWIND entry.places AS place
    MATCH (c:Item {workspace: $workspace, id: place.chunk_id})
    WITH c, entry.mention AS m, place
    CREATE (c)-[:HAS_MENTION {start: place.start, end: place.end}]->(m)
}
UNWIND outdated AS keys
RETURN keys;

// name: write_header
// A Record names a paper by its keys. The linker's edge is left as it is until it reaches the dirty key.
// The document takes the title and year, which the user may have corrected.
MATCH (d:Item {workspace: $workspace, id: $source_id})
UNWIND $rows AS row
MERGE (h:Item {workspace: $workspace, id: row.properties.id})
SET h:Header:Record:Evidence, h = row.properties, h.workspace = $workspace, d.title = h.title, d.year = h.year
MERGE (d)-[:HAS_HEADER]->(h);

// name: write_references
UNWIND $rows AS row
MATCH (h:Item {workspace: $workspace, id: row.header_id})
MERGE (r:Item {workspace: $workspace, id: row.properties.id})
SET r:Reference:Record:Evidence, r = row.properties, r.workspace = $workspace
FOREACH (old IN [()-[edge:HAS_REFERENCE|AMENDS]->(r) | edge] | DELETE old)
CREATE (h)-[:$(row.edge)]->(r);

// name: write_citations
// A Citation is a sentence, or a table's row, that cites an entry.
UNWIND $rows AS row
MATCH (r:Item {workspace: $workspace, id: row.reference_id})
MERGE (c:Item {workspace: $workspace, id: row.properties.id})
SET c:Citation:Evidence, c = row.properties, c.workspace = $workspace
MERGE (r)-[:HAS_CITATION]->(c);

// name: write_results
// A result points at its source's own mentions, and so at whatever entities those come to refer to.
MATCH (d:Item {workspace: $workspace, id: $source_id})
UNWIND $rows AS row
MERGE (r:Item {workspace: $workspace, id: row.properties.id})
SET r:Result:Evidence, r = row.properties, r.workspace = $workspace
MERGE (d)-[:REPORTS]->(r)
FOREACH (old IN [(r)-[e:OF_METHOD|ON_DATASET|MEASURED_BY]->() | e] | DELETE old)
WITH r, row
MATCH (method:Item {workspace: $workspace, id: row.method})
OPTIONAL MATCH (dataset:Item {workspace: $workspace, id: row.dataset})
OPTIONAL MATCH (metric:Item {workspace: $workspace, id: row.metric})
CREATE (r)-[:OF_METHOD]->(method)
FOREACH (found IN [each IN [dataset] WHERE each IS NOT NULL] | CREATE (r)-[:ON_DATASET]->(found))
FOREACH (found IN [each IN [metric] WHERE each IS NOT NULL] | CREATE (r)-[:MEASURED_BY]->(found));

// name: write_claims
// Each of `about` is a mention's id, its role in the claim, and its position.
MATCH (d:Item {workspace: $workspace, id: $source_id})
UNWIND $rows AS row
MERGE (c:Item {workspace: $workspace, id: row.properties.id})
SET c:Claim:Evidence, c = row.properties, c.workspace = $workspace
MERGE (d)-[:MAKES]->(c)
FOREACH (old IN [(c)-[e:ABOUT]->() | e] | DELETE old)
WITH collect({claim: c, about: row.about}) AS written
UNWIND written AS entry
UNWIND entry.about AS about
MATCH (m:Item {workspace: $workspace, id: about[0]})
WITH entry.claim AS c, m, about
CREATE (c)-[:ABOUT {role: about[1], position: about[2]}]->(m);

// name: write_statements
// An open relation. Its predicate is the source's own words, and so only ever a property.
MATCH (d:Item {workspace: $workspace, id: $source_id})
UNWIND $rows AS row
MATCH (subject:Item {workspace: $workspace, id: row.subject})
MATCH (object:Item {workspace: $workspace, id: row.object})
MERGE (s:Item {workspace: $workspace, id: row.properties.id})
SET s:Statement:Evidence, s = row.properties, s.workspace = $workspace
MERGE (d)-[:STATES]->(s)
MERGE (s)-[:HAS_SUBJECT]->(subject)
MERGE (s)-[:HAS_OBJECT]->(object);
