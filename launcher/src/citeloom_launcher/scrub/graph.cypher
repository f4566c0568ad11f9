// name: count_graph
CALL () { MATCH (n) RETURN count(n) AS nodes }
CALL () { MATCH ()-[edge]->() RETURN count(edge) AS edges }
RETURN nodes, edges;

// name: find_last_ids
CALL () { MATCH (n) RETURN coalesce(max(id(n)), -1) AS node }
CALL () { MATCH ()-[edge]->() RETURN coalesce(max(id(edge)), -1) AS edge }
RETURN node, edge;

// name: read_nodes
// By the store's own ids, so that nodes of every kind are reached. Each zoned time also comes as [key, is a list,
// texts], because the driver would send the offset Z back as the zone UTC, which is not equal to it.
UNWIND range($first, $last) AS number
MATCH (n) WHERE id(n) = number
WITH number, labels(n) AS labels, properties(n) AS properties
RETURN number, labels, properties, [
    key IN keys(properties) WHERE properties[key] IS :: ZONED DATETIME | LIST<ZONED DATETIME> AND properties[key] <> []
    | [key, NOT properties[key] IS :: ZONED DATETIME, [time IN [] + properties[key] | toString(time)]]
] AS times;

// name: read_edges
UNWIND range($first, $last) AS number
MATCH (start)-[edge]->(end) WHERE id(edge) = number
WITH id(start) AS start, id(end) AS end, type(edge) AS type, properties(edge) AS properties
RETURN start, end, type, properties, [
    key IN keys(properties) WHERE properties[key] IS :: ZONED DATETIME | LIST<ZONED DATETIME> AND properties[key] <> []
    | [key, NOT properties[key] IS :: ZONED DATETIME, [time IN [] + properties[key] | toString(time)]]
] AS times;

// name: write_nodes
UNWIND $rows AS row
CREATE (n)
SET n = row.properties, n:$(row.labels)
FOREACH (time IN row.times |
    SET n[time[0]] = CASE WHEN time[1] THEN [text IN time[2] | datetime(text)] ELSE datetime(time[2][0]) END)
RETURN row.number AS old, id(n) AS new;

// name: write_edges
UNWIND $rows AS row
MATCH (start) WHERE id(start) = row.start
MATCH (end) WHERE id(end) = row.end
CREATE (start)-[edge:$(row.type)]->(end)
SET edge = row.properties
FOREACH (time IN row.times |
    SET edge[time[0]] = CASE WHEN time[1] THEN [text IN time[2] | datetime(text)] ELSE datetime(time[2][0]) END);

// name: read_constraints
SHOW CONSTRAINTS YIELD createStatement
RETURN createStatement AS statement;

// name: read_indexes
// A constraint makes its own index, and a new database has the two for labels and types.
SHOW INDEXES YIELD createStatement, owningConstraint, type
WHERE owningConstraint IS NULL AND type <> 'LOOKUP'
RETURN createStatement AS statement;

// name: await_indexes
CALL db.awaitIndexes($seconds);

// name: find_unfinished_erasure
// What is derived from an erased source goes later, in a follow-up job or a consolidation pass.
RETURN EXISTS {
    MATCH (j:Job) WHERE j.status <> 'done'
        AND (j.topic IN $topics OR j.id STARTS WITH $follow_up OR j.episode_ids = [] OR j.erased_ids IS NOT NULL)
} OR EXISTS { MATCH (a:Agenda) WHERE a.changed_at IS NOT NULL } AS found;
