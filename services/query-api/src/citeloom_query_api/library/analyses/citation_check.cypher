// name: read_profile
// What a paper cites, measures on and proposes.
MATCH (p:Item {workspace: $workspace, id: $id})
RETURN p.id AS paper_id, p.in_library AS in_library, p.first_date AS date, [(p)-[:CITES]->(cited) | cited.id] AS cited_ids,
       [(p)-[:EVALUATES_ON]->(e) | e {.id, .name}] AS datasets,
       [(p)-[:PROPOSES]->(e) WHERE e.terms_json IS NOT NULL | e {.id, .name, terms: e.terms_json}] AS methods,
       COLLECT {
           MATCH (:Item {workspace: $workspace, id: p.header_id})-[:HAS_REFERENCE]->(entry)-[:REFERS_TO]->(cited)
           MATCH (entry)-[:HAS_CITATION]->(c)
           RETURN [cited.id, c.text]
       } AS sentences;

// name: papers_on_datasets
// The library papers that introduce some datasets, or evaluate on them.
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})<-[edge:INTRODUCES|EVALUATES_ON]-(p {in_library: true})
RETURN p.id AS paper_id, e.name AS dataset, type(edge) = 'INTRODUCES' AS introduces
ORDER BY dataset;

// name: look_alikes_of_paper
// The papers whose methods are described like those of one paper.
MATCH (:Item {workspace: $workspace, id: $id})-[:PROPOSES]->(ours)-[edge:SIMILAR_TO]-(theirs)<-[:PROPOSES]-(p)
RETURN p.id AS paper_id, ours.name AS ours, theirs.name AS theirs, coalesce(edge.terms, []) AS terms
ORDER BY ours, theirs;

// name: methods_with_terms
// The proposed methods whose descriptions share enough terms with that of a draft's.
MATCH (e:Method {workspace: $workspace})
WHERE e.paper_id IS NOT NULL AND size([term IN e.terms WHERE term IN $terms]) >= $min_shared
RETURN e.paper_id AS paper_id, e.name AS name, e.terms_json AS terms_json
ORDER BY name;

// name: describe_candidates
// Those of some papers that could be cited: not stubs, errata, or papers that are being erased.
UNWIND $ids AS id
MATCH (p:Item {workspace: $workspace, id: id})
WHERE p.in_library AND NOT coalesce(p.is_erratum, false) AND NOT p.document_ids[0] IN $hidden
RETURN p.id AS paper_id, p.title AS title, p.first_date AS date;

// name: corrections_of_papers
// The errata to some papers, with the numbers that they replace.
UNWIND $ids AS id
MATCH (p:Item {workspace: $workspace, id: id})<-[:CORRECTS]-(erratum)
WHERE NOT erratum.document_ids[0] IN $hidden
RETURN p.id AS paper_id, p.title AS title, erratum.id AS correction_id, erratum.first_date AS date, COLLECT {
    MATCH (:Item {workspace: $workspace, id: erratum.document_ids[0]})-[:REPORTS]->(fix)-[:CORRECTS]->(old)
    WHERE old.source_id IN p.document_ids
    RETURN {result_id: old.id, method: old.label, old: old.value, new: fix.value} ORDER BY old.id
} AS numbers
ORDER BY paper_id, correction_id;
