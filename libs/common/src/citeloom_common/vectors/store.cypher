// name: read_fingerprint
MATCH (v:Install {id: 'vectors'})
RETURN properties(v) AS fingerprint;

// name: claim_fingerprint
// The first process to arrive decides; the others read what it wrote.
MERGE (v:Install {id: 'vectors'})
ON CREATE SET v += $fingerprint
RETURN properties(v) AS fingerprint;

// name: replace_unused_fingerprint
// While no vector has been written, the model can change freely. The first SET takes the lock.
MATCH (v:Install {id: 'vectors'})
SET v.id = v.id
WITH v WHERE NOT v.used
SET v += $fingerprint
RETURN properties(v) AS fingerprint;

// name: mark_used
MATCH (v:Install {id: 'vectors'})
SET v.id = v.id
WITH v WHERE v.collection = $collection
SET v.used = true
RETURN properties(v) AS fingerprint;
