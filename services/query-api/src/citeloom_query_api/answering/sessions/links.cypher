// name: name_nodes
// The names of some entities and papers, unless only sources that are being erased speak of them.
UNWIND $ids AS id
MATCH (n:Item {workspace: $workspace, id: id})
WHERE (n:Entity OR n:Paper) AND NOT id IN $hidden AND EXISTS { (n)<-[:REFERS_TO]-(m) WHERE NOT m.source_id IN $hidden }
RETURN id, coalesce(n.name, n.title, '') AS name, n.type AS type, n.in_library AS in_library;
