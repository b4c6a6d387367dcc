"""The connection to Neo4j and what the store knows of itself."""
