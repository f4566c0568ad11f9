// name: verdict_answer
CREATE INDEX verdict_answer IF NOT EXISTS FOR (n:Verdict) ON (n.workspace, n.kind, n.answer);

// name: await_indexes
CALL db.awaitIndexes(300);
