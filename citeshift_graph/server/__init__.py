"""The Neo4j Community server that citeshift runs itself."""
