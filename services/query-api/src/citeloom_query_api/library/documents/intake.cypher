// name: put_header_of_entry
// What an entry says of the header is kept as an edit, which the parser and the extractor read. With null it is removed.
MERGE (e:Item {workspace: $workspace, id: $id})
SET e:Edit, e.scope = $document_id, e.change_json = $change_json
WITH e WHERE $change_json IS NULL
DELETE e;
