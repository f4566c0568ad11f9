// name: lock_living_workspace
// The SET takes the lock, so an erasure either is seen here or finds what this transaction wrote.
MATCH (w:Workspace {name: $workspace})
SET w.name = w.name
WITH w WHERE NOT w.erasing
RETURN w.name AS name;
