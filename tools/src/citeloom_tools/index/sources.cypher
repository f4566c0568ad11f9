// name: list_sources
// A page of the ids that start with a kind's prefix.
MATCH (n:Item {workspace: $workspace})
WHERE $after < n.id < $before
RETURN n.id AS id
ORDER BY n.workspace, n.id LIMIT $limit;

// name: read_documents
// The chunks of a first parse count once it is recorded, since the document has no year until then.
// A text that an earlier release parsed has its key phrases only on its TAGS edges.
MATCH (:Workspace {name: $workspace, erasing: false})
UNWIND $ids AS id
MATCH (d:Item {workspace: $workspace, id: id})
WHERE d.topic <> 'source.deleted' AND d.parsed_file IS NOT NULL
RETURN id, d.year AS year, [(d)-[:HAS_CHUNK]->(c) | c {
    .id, .generation, .heading, .text,
    tags: CASE WHEN c.phrases IS NULL
        THEN [(c)<-[tag:TAGS]-(concept) WHERE tag.generation = c.generation | [concept.id, tag.phrase]]
        ELSE [i IN range(0, size(c.phrases) - 1) | [c.concept_ids[i], c.phrases[i]]] END
}] AS chunks;

// name: read_episodes
// Those that the parser has been through.
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
WHERE NOT EXISTS { (:Item {workspace: $workspace, id: e.job_id, topic: 'episodes.added'}) }
RETURN e {.id, .user_id, .session_id, .kind, .role, .speaker, .title, .text, .written_at, .generation} AS episode,
       CASE WHEN e.phrases IS NULL THEN [(e)<-[tag:TAGS]-(concept) | [concept.id, tag.phrase]]
            ELSE [i IN range(0, size(e.phrases) - 1) | [e.concept_ids[i], e.phrases[i]]] END AS tags,
       [(e)-[:ASSERTS]->(a) WHERE e.has_fact_vectors AND a.is_deleted IS NULL |
        a {.id, .assertion_json, .correction_json}] AS assertions;

// name: read_entities
MATCH (owner:Item {workspace: $workspace, id: $owner_id, erasing: false})
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id, has_vector: true})
RETURN id, t.name AS name, owner.generation AS generation;

// name: read_summaries
MATCH (:Workspace {name: $workspace, erasing: false})
UNWIND $ids AS id
MATCH (s:Item {workspace: $workspace, id: id})
RETURN s.summary_json AS summary_json;
