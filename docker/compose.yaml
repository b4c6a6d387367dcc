# A stock Neo4j and the citeshift command line. See docs/server.md.
#
#   export NEO4J_PASSWORD=...   # eight characters or more, without a slash
#   docker compose -f docker/compose.yaml run --rm citeshift run my-articles
name: citeshift

services:
  neo4j:
    image: neo4j:2026.08.1-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set it to a password of eight characters or more}
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_server_memory_heap_max__size: ${CITESHIFT_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${CITESHIFT_PAGE_CACHE:-1g}
    ports:
      - 127.0.0.1:7687:7687
      - 127.0.0.1:7474:7474
    volumes:
      - graph:/data
    healthcheck:
      # The port opens before the database answers, so ask it something.
      test: [CMD-SHELL, 'NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell "RETURN 1"']
      interval: 10s
      timeout: 20s
      start_period: 60s

  citeshift:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    profiles: [cli] # `up` starts only the database.
    depends_on:
      neo4j:
        condition: service_healthy
    user: ${CITESHIFT_USER:-1000:1000}
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set it to a password of eight characters or more}
    volumes:
      - ${CITESHIFT_FILES:-${PWD}}:/files
      - state:/state

volumes:
  graph:
  state:
