// name: install_constraint
// Install nodes hold what belongs to no workspace: versions, the migration lock, the vector index's model.
CREATE CONSTRAINT install_id IF NOT EXISTS FOR (n:Install) REQUIRE n.id IS UNIQUE;

// name: read_version
OPTIONAL MATCH (s:Install {id: 'schema'})
RETURN coalesce(s.version, 0) AS version;

// name: write_version
MERGE (s:Install {id: 'schema'})
ON CREATE SET s.install_id = randomUUID()
SET s.version = $version;

// name: read_install_id
MATCH (s:Install {id: 'schema'})
RETURN s.install_id AS install_id;

// name: take_lock
// Held until the transaction ends, or its process dies.
MERGE (l:Install {id: 'migration-lock'})
SET l.taken_at = timestamp();
