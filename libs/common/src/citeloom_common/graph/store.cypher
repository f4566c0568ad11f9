// name: ping
// Any statement needs a transaction, which a halted database refuses.
RETURN 1 AS answer;

// name: find_failed_start
// On the system database. One that is only slow to start has no message.
SHOW HOME DATABASE YIELD statusMessage
WHERE statusMessage <> ''
RETURN statusMessage AS cause;
