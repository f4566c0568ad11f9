"""The MCP server. Its tools call the API as any client does, over stdio and over HTTP alike."""
