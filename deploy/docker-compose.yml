# Needs POSTGRES_PASSWORD and TM_REGISTRATION_KEY, in the environment or in deploy/.env.
name: terminal-message

x-environment: &environment
  DATABASE_URL: postgresql://tm@postgres:5432/tm
  # Apart from the URL, so that no character in it needs escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD to a long random string}
  TM_HOST: 0.0.0.0
  TM_PORT: '8686'

x-service: &service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment: *environment
  depends_on:
    postgres:
      condition: service_healthy
  healthcheck:
    test: [CMD, node, healthcheck.js]
    interval: 10s
    timeout: 5s
    start_period: 30s
  restart: unless-stopped
  stop_grace_period: 30s
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]

services:
  postgres:
    image: postgres:18
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: tm
      POSTGRES_DB: tm
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD to a long random string}
    volumes: [postgres:/var/lib/postgresql]
    healthcheck:
      # Over TCP, since on first start the image runs a passing server on the unix socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tm]
      interval: 5s
      start_period: 30s
    restart: unless-stopped
    shm_size: 256m

  api:
    <<: *service
    command: [serve, api]
    environment:
      <<: *environment
      TM_REGISTRATION_KEY: ${TM_REGISTRATION_KEY:?set TM_REGISTRATION_KEY to a long random string}
      TM_METRICS_KEY: ${TM_METRICS_KEY:-}
      TM_TRUSTED_PROXIES: ${TM_TRUSTED_PROXIES:-0}
    ports: ['${TM_PUBLISH:-127.0.0.1:8686}:8686']

  scanner:
    <<: *service
    command: [serve, scanner]

  dispatcher:
    <<: *service
    command: [serve, dispatcher]

volumes:
  postgres:
