// name: record_readings
UNWIND $readings AS reading
MATCH (e:Item {workspace: $workspace, id: reading.id})
SET e += reading;
