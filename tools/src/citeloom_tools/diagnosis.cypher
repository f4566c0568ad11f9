// name: indexed_chunks
// How many chunks each workspace's finished documents have, which its vectors must cover.
MATCH (w:Workspace)
WHERE w.name IS NOT NULL AND NOT w.erasing
RETURN w.name AS workspace, reduce(total = 0, chunks IN COLLECT {
    MATCH (j:Job {workspace: w.name}) WHERE j.status IN ['done', 'partial'] RETURN j.chunks
} | total + chunks) AS chunks;
