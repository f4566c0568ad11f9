# Citeloom for a team, on one machine. docs/operations.md says how to run it.
name: citeloom

x-container: &container
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-timing: &timing
  interval: 10s
  timeout: 5s
  retries: 6
  start_period: 3m

x-build: &build
  context: .
  args:
    CITELOOM_EMBEDDING_MODEL: ${EMBEDDING_MODEL:-}
    CITELOOM_EMBEDDING_FILE: ${EMBEDDING_FILE:-}
    CITELOOM_EMBEDDING_POOLING: ${EMBEDDING_POOLING:-}
    OCR_PACKAGES: ${OCR_PACKAGES:-tesseract-ocr-eng}

# http.client, because urllib would ask a proxy for it.
x-is-ready: &is-ready >-
  import http.client, sys;
  service = http.client.HTTPConnection("127.0.0.1", int(sys.argv[1]));
  service.request("GET", "/health/ready");
  sys.exit(service.getresponse().status != 200)

# With no container name and no published port, any number of each can run.
x-service: &service
  <<: *container
  # Built here. An image of the same name elsewhere is not ours.
  pull_policy: never
  read_only: true
  tmpfs: ["/tmp:mode=1777"]
  # Longer than drain_timeout.
  stop_grace_period: 45s
  env_file:
    - {path: citeloom.env, required: false}
  environment:
    CITELOOM_NEO4J_URL: bolt://neo4j:7687
    CITELOOM_NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set it in .env}
    CITELOOM_NATS_URL: nats://citeloom:${NATS_PASSWORD:?Set it in .env}@nats:4222
    CITELOOM_QDRANT_URL: http://qdrant:6333
    CITELOOM_QDRANT_API_KEY: ${QDRANT_API_KEY:?Set it in .env}
  depends_on:
    nats: {condition: service_healthy}
    neo4j: {condition: service_healthy}
    qdrant: {condition: service_healthy}
  networks: [default, stores]
  healthcheck:
    <<: *timing
    test: [CMD, python, -I, -S, -c, *is-ready, "9100"]

services:
  parser:
    <<: *service
    image: citeloom/parser:0.1.0
    build: {<<: *build, target: parser}

  extractor:
    <<: *service
    image: citeloom/extractor:0.1.0
    build: {<<: *build, target: extractor}

  linker:
    <<: *service
    image: citeloom/linker:0.1.0
    build: {<<: *build, target: linker}

  critic:
    <<: *service
    image: citeloom/critic:0.1.0
    build: {<<: *build, target: critic}

  consolidator:
    <<: *service
    image: citeloom/consolidator:0.1.0
    build: {<<: *build, target: consolidator}

  query-api:
    <<: *service
    image: citeloom/query-api:0.1.0
    build: {<<: *build, target: query-api}
    ports: ["127.0.0.1:${API_PORT:-8000}:8000"]
    # On disk, since an archive can be larger than memory.
    tmpfs: []
    volumes: [/tmp]
    healthcheck:
      <<: *timing
      test: [CMD, python, -I, -S, -c, *is-ready, "8000"]

  nats:
    <<: *container
    image: nats:2.15.3-alpine
    command: [nats-server, --config, /etc/nats/citeloom.conf]
    read_only: true
    stop_grace_period: 1m
    environment:
      # NATS parses a variable's value, and would take some passwords for numbers.
      QUOTED_PASSWORD: '"${NATS_PASSWORD:?Set it in .env}"'
    volumes:
      - ./deploy/compose/nats.conf:/etc/nats/citeloom.conf:ro
      - nats:/data
    networks: [stores]
    healthcheck:
      <<: *timing
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:8222/healthz"]

  neo4j:
    <<: *container
    image: neo4j:5.26.30-community
    # Not read-only, because its entry point writes neo4j.conf.
    user: "7474:7474"
    stop_grace_period: 2m
    env_file: [deploy/k8s/overlays/bundled/neo4j.env]
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set it in .env}
      NEO4J_server_memory_heap_initial__size: ${NEO4J_HEAP:-1g}
      NEO4J_server_memory_heap_max__size: ${NEO4J_HEAP:-1g}
      NEO4J_server_memory_pagecache_size: ${NEO4J_PAGE_CACHE:-1g}
      # Where Neo4j Browser connects.
      NEO4J_server_bolt_advertised__address: localhost:${NEO4J_BOLT_PORT:-7687}
    ports:
      - 127.0.0.1:${NEO4J_HTTP_PORT:-7474}:7474
      - 127.0.0.1:${NEO4J_BOLT_PORT:-7687}:7687
    ulimits:
      nofile: 40000
    volumes:
      - neo4j:/data
      - neo4j-logs:/logs
    # An internal network cannot publish a port.
    networks: [stores, neo4j-ports]
    healthcheck:
      <<: *timing
      test: [CMD, wget, -q, --no-proxy, -O, /dev/null, "http://127.0.0.1:7474/"]

  qdrant:
    <<: *container
    image: qdrant/qdrant:v1.21.0-unprivileged
    read_only: true
    tmpfs: ["/tmp:mode=1777"]
    stop_grace_period: 1m
    env_file: [deploy/k8s/overlays/bundled/qdrant.env]
    environment:
      QDRANT__SERVICE__API_KEY: ${QDRANT_API_KEY:?Set it in .env}
    ulimits:
      nofile: 65535
    volumes:
      - qdrant:/qdrant/storage
      - qdrant-snapshots:/qdrant/snapshots
    networks: [stores]
    healthcheck:
      <<: *timing
      # The image has neither curl nor wget.
      test:
        - CMD
        - bash
        - -c
        - exec 3<>/dev/tcp/127.0.0.1/6333 && printf 'GET /readyz HTTP/1.0\r\n\r\n' >&3 && head -n 1 <&3 | grep -q ' 200 '

  prometheus:
    <<: *container
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=30d
    read_only: true
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    volumes:
      - ./deploy/monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    healthcheck:
      <<: *timing
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *container
    image: grafana/grafana:12.3.1
    read_only: true
    tmpfs: ["/tmp:mode=1777"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?Set it in .env}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/citeloom.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    volumes:
      - ./deploy/monitoring/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./deploy/monitoring/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    depends_on:
      prometheus: {condition: service_healthy}
    healthcheck:
      <<: *timing
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:3000/api/health"]

  ollama:
    <<: *container
    profiles: [ollama]
    image: ollama/ollama:0.24.0
    environment:
      OLLAMA_NO_CLOUD: "1"
      # chat_window's default. Ollama cuts a longer prompt without an error.
      OLLAMA_CONTEXT_LENGTH: "8192"
    volumes:
      - ollama:/root/.ollama
    healthcheck:
      <<: *timing
      test: [CMD, ollama, list]

networks:
  default:
  neo4j-ports:
  stores:
    internal: true

volumes:
  grafana:
  nats:
  neo4j:
  neo4j-logs:
  ollama:
  prometheus:
  qdrant:
  qdrant-snapshots:
