# Run docker/make-secrets once, then `docker compose up --build` in this folder. See docs/deployment.md.
name: teller

x-airflow: &airflow
  # Only `setup` builds it: services that build one tag at once can make each other fail.
  image: teller:cpu
  pull_policy: never
  init: true
  entrypoint: [sh, /opt/teller/start]
  restart: unless-stopped
  env_file: [airflow.env]
  environment: &environment
    AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg://airflow:${POSTGRES_PASSWORD:?run make-secrets}@postgres/airflow
    AIRFLOW__CELERY__RESULT_BACKEND: db+postgresql+psycopg://airflow:${POSTGRES_PASSWORD:?run make-secrets}@postgres/airflow
    AIRFLOW__CELERY__BROKER_URL: redis://:${REDIS_PASSWORD:?run make-secrets}@redis:6379/0
    AIRFLOW__CORE__FERNET_KEY: ${FERNET_KEY:?run make-secrets}
    AIRFLOW__API__SECRET_KEY: ${API_SECRET_KEY:?run make-secrets}
    AIRFLOW__API_AUTH__JWT_SECRET: ${JWT_SECRET:?run make-secrets}
    AIRFLOW__API__BASE_URL: ${BASE_URL:-http://localhost:8080}
    AIRFLOW__CORE__DEFAULT_TIMEZONE: ${TIMEZONE:-UTC}
    TELLER_DESK__TIMEZONE: ${TIMEZONE:-UTC}
    TELLER_SCORING__BATCH_SIZE: ${BATCH_SIZE:-128}
    # The writer's resident process, which carries out the desk's requests and loads no model itself.
    TELLER_SOCKET: /desk/resident.sock
    TELLER_COMPUTE__ON_WORKERS: "true"
  volumes: [desk:/desk, models:/models, logs:/airflow/logs, ./start:/opt/teller/start:ro]
  depends_on: &after-setup
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
    setup: {condition: service_completed_successfully}

x-health: &health {interval: 30s, timeout: 30s, retries: 5, start_period: 90s}

x-worker: &worker
  <<: *airflow
  # A task reports to the API server, and fails if it starts first.
  depends_on:
    <<: *after-setup
    api-server: {condition: service_healthy}
  healthcheck:
    <<: *health
    test:
      - CMD-SHELL
      - celery --app airflow.providers.celery.executors.celery_executor.app inspect ping -d "celery@$$(hostname)"

x-scorer: &scorer
  <<: *worker
  command: [airflow, celery, worker, --queues, gpu, --concurrency, "1"]
  environment:
    <<: *environment
    RESIDENT: serve --worker
    TELLER_SOCKET: /tmp/resident.sock
    TELLER_COMPUTE__ON_WORKERS: "false"

services:
  postgres:
    image: postgres:16.9-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: airflow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run make-secrets}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck: {test: [CMD, pg_isready, -U, airflow], interval: 5s, retries: 20}

  redis:
    image: redis:7.2.10-bookworm
    restart: unless-stopped
    user: redis
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run make-secrets}
    command: [sh, -c, 'echo "requirepass $$REDISCLI_AUTH" | exec redis-server -']
    healthcheck: {test: [CMD, redis-cli, ping], interval: 5s, retries: 20}

  setup:
    <<: *airflow
    build: {context: .., dockerfile: docker/Dockerfile, target: cpu}
    restart: "no"
    environment:
      <<: *environment
      ADMIN_PASSWORD: ${ADMIN_PASSWORD:?run make-secrets}
      MODEL_SLOTS: ${MODEL_SLOTS:-1}
    entrypoint: [sh, /opt/teller/set-up]
    volumes: [desk:/desk, ./set-up:/opt/teller/set-up:ro]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  api-server:
    <<: *airflow
    command: [airflow, api-server, --proxy-headers]
    ports: ["127.0.0.1:8080:8080"]
    environment:
      <<: *environment
      # The port is open to this machine alone, and a proxy there arrives from Docker's gateway.
      FORWARDED_ALLOW_IPS: ${PROXY_ADDRESSES:-*}
    healthcheck:
      <<: *health
      test:
        - CMD
        - sh
        - /opt/teller/start
        - python
        - -c
        - >-
          import os, urllib.request;
          urllib.request.urlopen(os.environ["AIRFLOW__CORE__EXECUTION_API_SERVER_URL"].removesuffix("execution/") + "api/v2/version")

  scheduler:
    <<: *airflow
    command: [airflow, scheduler]
    healthcheck: {<<: *health, test: [CMD, airflow, jobs, check, --job-type, SchedulerJob, --local]}

  dag-processor:
    <<: *airflow
    command: [airflow, dag-processor]
    healthcheck: {<<: *health, test: [CMD, airflow, jobs, check, --job-type, DagProcessorJob, --local]}

  # The one worker that opens the warehouse. A fixed name keeps it from being scaled.
  writer:
    <<: *worker
    container_name: teller-writer
    command: [airflow, celery, worker, --queues, default, --concurrency, "6"]
    environment:
      <<: *environment
      RESIDENT: serve
      SMTP_PASSWORD: ${SMTP_PASSWORD:-}
      WEBHOOK_URL: ${WEBHOOK_URL:-}
      ALERT_WEBHOOK_URL: ${ALERT_WEBHOOK_URL:-}
      FINDING_WEBHOOK_URL: ${FINDING_WEBHOOK_URL:-}
      FRED_API_KEY: ${FRED_API_KEY:-}
      NCBI_API_KEY: ${NCBI_API_KEY:-}
      GOOGLE_FACT_CHECK_API_KEY: ${GOOGLE_FACT_CHECK_API_KEY:-}

  cpu-scorer:
    <<: *scorer
    profiles: [cpu]

  gpu-scorer:
    <<: *scorer
    profiles: [gpu]
    image: teller:cuda
    build: {context: .., dockerfile: docker/Dockerfile, target: cuda}
    deploy:
      resources:
        reservations:
          # Each worker sees every card, and takes the one that the fewest others have.
          devices: [{driver: nvidia, count: all, capabilities: [gpu]}]

volumes: {desk: {}, models: {}, logs: {}, postgres: {}}
