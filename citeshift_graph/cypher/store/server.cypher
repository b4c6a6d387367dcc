CALL dbms.components() YIELD name, versions
WITH name AS component, versions WHERE component = 'Neo4j Kernel'
CALL db.info() YIELD name
RETURN name AS database, versions[0] AS neo4j
