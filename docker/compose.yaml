# Run docker/make-secrets once, then `docker compose up --build` in this folder. See docs/deployment.md.
name: teller

x-airflow: &airflow
  image: teller:cpu
  build: {context: .., dockerfile: docker/Dockerfile, target: cpu}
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
  volumes: [desk:/desk, models:/models, logs:/airflow/logs, ./start:/opt/teller/start:ro]
  depends_on:
    setup: {condition: service_completed_successfully}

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
    command: [airflow, api-server]
    ports: ["127.0.0.1:8080:8080"]

  scheduler:
    <<: *airflow
    command: [airflow, scheduler]

  dag-processor:
    <<: *airflow
    command: [airflow, dag-processor]

  # The one worker that opens the warehouse. A fixed name keeps it from being scaled.
  writer:
    <<: *airflow
    container_name: teller-writer
    command: [airflow, celery, worker, --queues, default, --concurrency, "2"]
    environment:
      <<: *environment
      SMTP_PASSWORD: ${SMTP_PASSWORD:-}
      WEBHOOK_URL: ${WEBHOOK_URL:-}
      ALERT_WEBHOOK_URL: ${ALERT_WEBHOOK_URL:-}
      FINDING_WEBHOOK_URL: ${FINDING_WEBHOOK_URL:-}
      FRED_API_KEY: ${FRED_API_KEY:-}
      NCBI_API_KEY: ${NCBI_API_KEY:-}
      GOOGLE_FACT_CHECK_API_KEY: ${GOOGLE_FACT_CHECK_API_KEY:-}

  cpu-scorer:
    <<: *airflow
    profiles: [cpu]
    command: [airflow, celery, worker, --queues, gpu, --concurrency, "1"]

  gpu-scorer:
    <<: *airflow
    profiles: [gpu]
    image: teller:cuda
    build: {context: .., dockerfile: docker/Dockerfile, target: cuda}
    command: [airflow, celery, worker, --queues, gpu, --concurrency, "1"]
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

volumes: {desk: {}, models: {}, logs: {}, postgres: {}}
