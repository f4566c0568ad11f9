// name: read_stamp
MATCH (v:Install {id: 'vectors'})
RETURN properties(v) AS stamp;

// name: claim_stamp
// The first process to arrive decides; the others read what it wrote.
MERGE (v:Install {id: 'vectors'})
ON CREATE SET v += $stamp
RETURN properties(v) AS stamp;

// name: replace_unused_stamp
// While no vector has been written, the model can change freely. The first SET takes the lock.
MATCH (v:Install {id: 'vectors'})
SET v.id = v.id
WITH v WHERE NOT v.used
SET v += $stamp
RETURN properties(v) AS stamp;

// name: mark_used
MATCH (v:Install {id: 'vectors'})
SET v.id = v.id
WITH v WHERE v.collection = $collection
SET v.used = true
RETURN properties(v) AS stamp;
