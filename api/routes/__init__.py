"""The REST API. Every handler in a module here is served under /api/v1, behind the key."""
