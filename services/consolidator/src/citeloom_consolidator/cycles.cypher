// name: read_requests
// A run that is still marked as running was interrupted.
MATCH (run:CycleRun {workspace: $workspace, user_key: $user})
WHERE run.position > '' AND run.status IN ['queued', 'running']
RETURN run.run_json AS run_json ORDER BY run.position;

// name: trim_log
MATCH (run:CycleRun {workspace: $workspace, user_key: $user})
WHERE run.position > '' AND run.status IN ['done', 'failed']
WITH run ORDER BY run.position DESC SKIP $kept
DELETE run;
