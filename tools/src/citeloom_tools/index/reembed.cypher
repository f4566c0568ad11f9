// name: read_spare
// The spare has a model and a probe while it is being filled. After the switch it is the old collection, with neither.
MATCH (v:Install {id: 'vectors'})
WHERE v.spare IS NOT NULL
RETURN v.spare AS collection, v.spare_model AS model, v.spare_probe AS probe;

// name: begin
// The first SET takes the lock. Of two re-embeds that begin at once, the first sets the spare.
MATCH (v:Install {id: 'vectors'})
SET v.id = v.id
WITH v WHERE v.spare IS NULL
SET v.spare = $collection, v.spare_model = $model, v.spare_probe = $probe;

// name: switch
MATCH (v:Install {id: 'vectors'})
SET v.id = v.id
WITH v, v.collection AS left WHERE v.spare = $collection
SET v.collection = $collection, v.model = v.spare_model, v.probe = v.spare_probe
SET v.spare = left
REMOVE v.spare_model, v.spare_probe;

// name: give_up
// From here on nothing can switch to the spare, so it is safe to drop.
MATCH (v:Install {id: 'vectors'})
SET v.id = v.id
WITH v WHERE v.spare = $collection
REMOVE v.spare_model, v.spare_probe
RETURN v.spare AS collection;

// name: forget_spare
MATCH (v:Install {id: 'vectors'})
SET v.id = v.id
WITH v WHERE v.spare = $collection
REMOVE v.spare;

// name: find_running_jobs
// Jobs that a worker has started on these topics, each with the time of its last change.
UNWIND $topics AS topic
MATCH (j:Job {topic: topic})
WHERE j.due_at IS NOT NULL AND j.open_starts > 0
RETURN j.workspace AS workspace, j.id AS id, j.changed_at AS changed_at;
