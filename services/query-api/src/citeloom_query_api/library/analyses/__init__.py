"""Questions of the research graph. Each is a route, and named queries that `make docs` lists."""
