// name: files_in_use
UNWIND $source_ids AS id
MATCH (s:Item {workspace: $workspace, id: id})
UNWIND [s.file, s.parsed_file] AS name
RETURN collect(name) AS names;
