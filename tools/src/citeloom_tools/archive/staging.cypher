// name: lock_workspace
// It is made if it is absent, which a refusal rolls back.
MERGE (w:Workspace {name: $workspace})
ON CREATE SET w.created_at = datetime({timezone: 'Z'}), w.generation = 0, w.erasing = false
SET w.name = w.name
WITH w
RETURN w.erasing AS erasing, w.importing AS importing, w.imported AS imported,
       w.is_gold IS NOT NULL OR w.expires_at IS NOT NULL
           OR EXISTS { MATCH (n:Item {workspace: $workspace}) WHERE n.id IS NOT NULL AND NOT n:Lock } AS is_taken;

// name: begin_import
// An `expires_at` in the far future hides it from every caller, as it does a scratch workspace.
// Its generation is raised first, so that an erasure from now on reaches all that the import writes.
MATCH (w:Workspace {name: $workspace})
SET w.importing = $checksum, w.imported = null, w.import_progress = 0, w.expires_at = 9223372036854775807,
    w.generation = CASE WHEN w.generation < $generation THEN $generation ELSE w.generation END
WITH w
MATCH (lock:Item {workspace: $workspace, id: 'lock_library'})
DETACH DELETE lock;

// name: take_over
MATCH (w:Workspace {name: $workspace})
SET w.importer = $importer
RETURN w.import_progress AS progress;

// name: advance
// Takes the workspace's lock, and gives no row if it is being erased or has passed to another import.
MATCH (w:Workspace {name: $workspace})
SET w.name = w.name
WITH w WHERE w.importer = $importer AND NOT w.erasing
SET w.import_progress = w.import_progress + $rows
RETURN w.name AS name;

// name: write_nodes
// Workers find jobs by `due_at` and schedules by the label Agenda, so both wait for `open_workspace`.
UNWIND $rows AS row
CREATE (n:Item)
SET n = row.properties, n.workspace = $workspace, n.id = row.id, n:$([label IN row.labels WHERE label <> 'Agenda'])
FOREACH (time IN row.times |
    FOREACH (values IN [[text IN time.texts | CASE time.kind
        WHEN 'ZONED DATETIME' THEN datetime(text) WHEN 'LOCAL DATETIME' THEN localdatetime(text)
        WHEN 'ZONED TIME' THEN time(text) WHEN 'LOCAL TIME' THEN localtime(text)
        WHEN 'DATE' THEN date(text) WHEN 'DURATION' THEN duration(text)
    END]] | SET n[time.key] = CASE WHEN time.is_list THEN values ELSE values[0] END))
SET n.due_at = CASE WHEN NOT 'Job' IN row.labels THEN n.due_at END,
    n.is_held_agenda = CASE WHEN 'Agenda' IN row.labels THEN true END;

// name: write_edges
UNWIND $rows AS row
MATCH (start:Item {workspace: $workspace, id: row.start})
MATCH (end:Item {workspace: $workspace, id: row.end})
CREATE (start)-[edge:$(row.type)]->(end)
SET edge = row.properties, edge.workspace = CASE WHEN row.in_workspace THEN $workspace END
FOREACH (time IN row.times |
    FOREACH (values IN [[text IN time.texts | CASE time.kind
        WHEN 'ZONED DATETIME' THEN datetime(text) WHEN 'LOCAL DATETIME' THEN localdatetime(text)
        WHEN 'ZONED TIME' THEN time(text) WHEN 'LOCAL TIME' THEN localtime(text)
        WHEN 'DATE' THEN date(text) WHEN 'DURATION' THEN duration(text)
    END]] | SET edge[time.key] = CASE WHEN time.is_list THEN values ELSE values[0] END));

// name: point_at_file
MATCH (d:Item {workspace: $workspace, id: $id})
SET d.file = CASE d.file WHEN $archived THEN $stored ELSE d.file END,
    d.parsed_file = CASE d.parsed_file WHEN $archived THEN $stored ELSE d.parsed_file END;

// name: find_undeleted
// No row if the workspace has been deleted since the import began, even if another has its name now.
MATCH (w:Workspace {name: $workspace, erasing: false})
WHERE coalesce(w.importing, w.imported) IS NOT NULL
RETURN w.name AS name;

// name: read_upgrade
OPTIONAL MATCH (w:Workspace {name: $workspace})
RETURN coalesce(w.import_upgraded_to, 0) AS version;

// name: note_upgrade
MATCH (w:Workspace {name: $workspace})
SET w.import_upgraded_to = $version;

// name: open_workspace
// Shows it to callers and workers at one moment, and returns its unfinished jobs.
MATCH (w:Workspace {name: $workspace})
SET w.imported = w.importing, w.created_at = datetime($created_at), w.is_gold = CASE WHEN $is_gold THEN true END
REMOVE w.importing, w.importer, w.import_progress, w.import_upgraded_to, w.expires_at
WITH w
CALL () {
    CALL () {
        MATCH (owner:Item {workspace: $workspace}) WHERE owner.id STARTS WITH 'memory_' RETURN owner
        UNION ALL
        MATCH (owner:Item {workspace: $workspace, id: 'lock_library'}) RETURN owner
    }
    WITH owner WHERE owner.is_held_agenda
    SET owner:Agenda
    REMOVE owner.is_held_agenda
}
MATCH (j:Job {workspace: $workspace, open: true})
SET j.due_at = timestamp()
RETURN j {.workspace, .topic, .generation, .run, .correlation_id, source_id: j.id} AS event
ORDER BY j.generation;
