// name: measurements
// Which families of methods each paper has on each dataset and metric, and whether it reproduced them.
MATCH (p:Paper {workspace: $workspace, in_library: true})
WHERE p.id IS NOT NULL
MATCH (d:Item {workspace: $workspace, id: p.document_ids[0]})-[:REPORTS]->(r {held: false})
WHERE NOT d.id IN $hidden
MATCH (r)-[:OF_METHOD]->()-[:REFERS_TO]->(method)
MATCH (r)-[:ON_DATASET]->()-[:REFERS_TO]->(dataset)
WITH DISTINCT p, method.family_key AS family, dataset, head([(r)-[:MEASURED_BY]->()-[:REFERS_TO]->(e) | e]) AS metric,
     r.reported_as = 'reproduced' AS is_reproduction
RETURN p.id AS paper_id, family, dataset {.id, .name} AS dataset, dataset.family_key AS dataset_family,
       metric {.id, .name} AS metric, is_reproduction;

// name: proposed_methods
// With the papers that say that they reproduce each one's paper.
MATCH (e:Method {workspace: $workspace})
WHERE e.paper_id IS NOT NULL
MATCH (p:Item {workspace: $workspace, id: e.paper_id})
WHERE NOT coalesce(p.document_ids[0], '') IN $hidden
RETURN e {.id, .name} AS method, e.family_key AS family, p.id AS paper_id, EXISTS { (p)<-[:REPRODUCES]-() } AS is_reproduced
ORDER BY e.name, e.id;

// name: tasks_without_methods
// The tasks that papers take up, where none of those papers proposes a method.
// A task that is named only by the datasets that proposed methods are tested on has its methods.
MATCH (task:Entity {workspace: $workspace, type: 'Task'})
WITH task, COLLECT { MATCH (task)<-[:ADDRESSES]-(p) WHERE NOT p.document_ids[0] IN $hidden RETURN p ORDER BY p.id } AS papers
WHERE size(papers) > 0 AND none(p IN papers WHERE (p)-[:PROPOSES]->())
  AND NOT all(p IN papers WHERE (p)-[:INTRODUCES]->()<-[:EVALUATES_ON]-()-[:PROPOSES]->())
RETURN task {.id, .name} AS task, [p IN papers | p.id] AS paper_ids
ORDER BY size(papers) DESC, task.name;
