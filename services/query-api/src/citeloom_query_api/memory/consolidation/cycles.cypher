// name: read_run
MATCH (run:Item {workspace: $workspace, id: $id})
WHERE run:CycleRun AND NOT EXISTS { (:Item {workspace: $workspace, id: 'memory_' + run.user_key, erasing: true}) }
RETURN run.run_json AS run_json;

// name: read_runs
// A page of one owner's log, the newest first.
MATCH (run:CycleRun {workspace: $workspace, user_key: $user})
WHERE run.position > '' AND ($after[0] = '' OR run.position < $after[0])
  AND coalesce(run.kind = $kind, true) AND coalesce(run.status = $status, true)
  AND NOT EXISTS { (:Item {workspace: $workspace, id: 'memory_' + $user, erasing: true}) }
RETURN run.run_json AS run_json, [run.position] AS sort_key ORDER BY run.position DESC LIMIT $limit;

// name: count_queued
MATCH (run:CycleRun {workspace: $workspace, user_key: $user})
WHERE run.position > '' AND run.status = 'queued'
RETURN count(run) AS queued;
