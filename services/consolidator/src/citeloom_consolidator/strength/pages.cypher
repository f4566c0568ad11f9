// name: read_ids
// The backtick is the character after the underscore, so this is a range of the id index.
MATCH (n:Item {workspace: $workspace}) WHERE n.id > $after AND n.id < $kind + '_' + $user + '`'
WITH n.id AS id ORDER BY n.workspace, n.id LIMIT $limit
RETURN collect(id) AS ids;
