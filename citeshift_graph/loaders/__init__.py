"""One module a format: a file in, records out. Nothing here sees the database."""
