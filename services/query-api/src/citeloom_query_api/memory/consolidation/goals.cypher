// name: list_intents
// One that has been idle since $horizon has decayed, whether or not the daily cycle has marked it.
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
MATCH (i:Intent {workspace: $workspace, user_key: $user})
WHERE $since <= i.position <= $before AND (i.position < $before OR i.id < $before_id) AND coalesce(i.id = $id, true)
WITH i, CASE WHEN i.status <> 'resolved' AND i.position < $horizon THEN 'decayed' ELSE i.status END AS status
WHERE coalesce(status = $status, true)
WITH i, status ORDER BY i.position DESC, i.id DESC LIMIT $limit
RETURN i.id AS id, i.text AS text, i.speaker AS speaker, status, [i.position, i.id] AS sort_key,
       [(i)<-[step:PURSUES]-(e) | [e.position, e.episode_id, step.move]] AS steps;

// name: delete_intent
// Its turns are not read for intents again, so that it does not come back.
MATCH (i:Item {workspace: $workspace, id: $id})
FOREACH (e IN [(i)<-[:PURSUES]-(e) | e] | SET e.has_final_intents = true)
DETACH DELETE i
RETURN count(*) AS deleted;
