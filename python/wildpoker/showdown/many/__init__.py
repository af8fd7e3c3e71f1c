"""The hands and boards of many deals, from any container, as arrays of codes a chunk at a time."""
