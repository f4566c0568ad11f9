"""REST, MCP and the OpenAI protocol. Only this layer knows of HTTP."""
