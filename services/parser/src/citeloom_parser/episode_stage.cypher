// name: write_key_phrases
// An episode that has been erased or replaced since it was read is passed over.
UNWIND $rows AS row
MATCH (e:Item {workspace: $workspace, id: row.id})
WHERE e.generation = row.generation
SET e += row.properties;
