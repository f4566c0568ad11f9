// name: save_run
MERGE (run:Item {workspace: $workspace, id: $run.id})
SET run:CycleRun:Memory, run += $run;
