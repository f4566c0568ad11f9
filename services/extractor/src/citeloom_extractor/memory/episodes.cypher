// name: record_extractions
UNWIND $extractions AS extraction
MATCH (e:Item {workspace: $workspace, id: extraction.id})
SET e += extraction;
