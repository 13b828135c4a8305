# From the repository's root:
#   docker build -f docker/Dockerfile --target cpu -t teller:cpu .
#   docker build -f docker/Dockerfile --target cuda -t teller:cuda .
FROM python:3.11.13-slim-bookworm AS base
ENV PIP_NO_CACHE_DIR=1 UV_NO_CACHE=1 \
    TELLER_HOME=/desk HF_HOME=/models AIRFLOW_HOME=/airflow AIRFLOW__CORE__DAGS_FOLDER=/opt/teller/dags
RUN useradd --uid 50000 --create-home teller \
    && install -d -o teller -g teller /desk /models /airflow/logs /airflow
WORKDIR /opt/teller
COPY requirements.txt docker/requirements-celery.txt ./
RUN pip install "$(grep '^uv==' requirements.txt)" \
    && uv pip install --system --compile-bytecode --no-deps -r requirements.txt -r requirements-celery.txt

FROM base AS wheel
COPY . /source
RUN uv build --wheel --out-dir /wheel /source

FROM base AS cpu
RUN pip install --no-deps --index-url https://download.pytorch.org/whl/cpu torch==2.13.0
RUN --mount=from=wheel,source=/wheel,target=/wheel pip install --no-deps /wheel/*.whl
COPY dags dags
USER 50000

# PyPI's torch brings its own CUDA libraries. The host gives the driver.
FROM base AS cuda
RUN pip install torch==2.13.0
RUN --mount=from=wheel,source=/wheel,target=/wheel pip install --no-deps /wheel/*.whl
COPY dags dags
USER 50000
