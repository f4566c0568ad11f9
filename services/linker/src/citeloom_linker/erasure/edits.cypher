// name: read_library_edits
MATCH (e:Edit {workspace: $workspace, scope: $scope})
RETURN e {.id, .change_json, .request_json, .dirty_keys} AS edit
ORDER BY e.id;

// name: read_spellings
// How the sources write each entity, and which of them are being erased.
// With no such entity, how they write its name.
UNWIND $entities AS wanted
CALL (wanted) {
    MATCH (:Item {workspace: $workspace, id: wanted.id})<-[:REFERS_TO]-(m) RETURN m
    UNION ALL
    MATCH (m:Mention {workspace: $workspace, name_key: wanted.name_key})
    WHERE NOT EXISTS { (:Item {workspace: $workspace, id: wanted.id}) }
    RETURN m
}
MATCH (d:Item {workspace: $workspace, id: m.source_id})
RETURN DISTINCT wanted.key AS key, m.name AS name, m.name_key AS name_key, coalesce(m.expansion_key, '') AS expansion_key,
       d.topic = 'source.deleted' AS is_erased;

// name: find_erased_papers
// The keys that only the headers and references of erased documents have.
UNWIND $keys AS key
MATCH (r:Record {workspace: $workspace, own_key: key})
MATCH (d:Item {workspace: $workspace, id: r.source_id})
WITH key, collect(DISTINCT d.topic) AS topics WHERE topics = ['source.deleted']
RETURN collect(key) AS keys;

// name: rewrite_edits
UNWIND $rows AS row
MATCH (e:Item {workspace: $workspace, id: row.id})
SET e += row
WITH e WHERE e.change_json IS NULL
DELETE e;
