// name: library_papers
// Each paper of the library, with what it proposes or introduces.
MATCH (p:Paper {workspace: $workspace, in_library: true})
WHERE p.id IS NOT NULL AND NOT p.document_ids[0] IN $hidden
OPTIONAL MATCH (d:Item {workspace: $workspace, id: p.document_ids[0]})
RETURN p.id AS id, coalesce(p.title, d.filename, p.id) AS title, p.year AS year, p.authors[0] AS first_author,
       p.authors[1] IS NOT NULL AS has_coauthors, p.document_ids[0] AS document_id, p.header_id AS header_id, COLLECT {
    MATCH (p)-[:PROPOSES|INTRODUCES]->(e)
    RETURN e {.id, .name, .type, .kind, .paper_id, .family_key} AS own
    ORDER BY head([(e)<-[:REFERS_TO]-(m {source_id: d.id}) | m.rank]), e.type DESC, e.id
} AS owns
ORDER BY p.first_date, id;

// name: entities_by_keys
// The methods, datasets and authors that have each name as their own, as some source's spelling, or as their family's.
UNWIND $name_keys AS key
CALL (key) {
    MATCH (e:Entity {workspace: $workspace, name_key: key}) RETURN e, false AS is_family
    UNION MATCH (:Mention {workspace: $workspace, name_key: key})-[:REFERS_TO]->(e) RETURN e, false AS is_family
    UNION MATCH (e:Item {workspace: $workspace, id: 'entity_' + key}) RETURN e, false AS is_family
    UNION MATCH (e:Entity {workspace: $workspace, family_key: key}) RETURN e, true AS is_family
}
WITH key, e, is_family
WHERE e.type IN ['Method', 'Dataset', 'Author'] AND EXISTS { (e)<-[:REFERS_TO]-(m) WHERE NOT m.source_id IN $hidden }
RETURN key, is_family, e {.id, .name, .type, .kind, .aliases, .sources, .paper_id, .family_key} AS entity
ORDER BY e.sources DESC, e.id;

// name: authors_by_family_name
// The authors whose names end with one of $endings, in lower case.
MATCH (e:Entity {workspace: $workspace, type: 'Author'})
WHERE any(ending IN $endings WHERE toLower(e.name) ENDS WITH ending)
  AND EXISTS { (e)<-[:REFERS_TO]-(m) WHERE NOT m.source_id IN $hidden }
RETURN e {.id, .name, .type, .kind, .aliases, .sources, .paper_id, .family_key} AS entity
ORDER BY e.sources DESC, e.id;

// name: best_known
// The entities of some types that are mentioned most.
UNWIND $entity_types AS type
MATCH (e:Entity {workspace: $workspace, type: type})
WHERE EXISTS { (e)<-[:REFERS_TO]-(m) WHERE NOT m.source_id IN $hidden }
RETURN e {.id, .name, .type, .kind, .aliases, .sources, .paper_id, .family_key} AS entity
ORDER BY e.sources DESC, e.name LIMIT $limit;
