// name: read_model_reply
MATCH (r:Item {workspace: $workspace, id: $id})
RETURN r.reply AS reply,
       all(id IN $source_ids WHERE EXISTS { (r)-[:DRAWS_ON]->(:Item {workspace: $workspace, id: id}) }) AS is_tied;

// name: write_model_reply
MERGE (r:Item {workspace: $workspace, id: $id})
SET r:ModelReply, r.model = $model, r.prompt = $prompt, r.reply = $reply;
