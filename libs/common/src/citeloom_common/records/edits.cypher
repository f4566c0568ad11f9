// name: read_edits
MATCH (e:Edit {workspace: $workspace, scope: $scope})
RETURN e.id AS id, e.change_json AS change
ORDER BY e.id;
