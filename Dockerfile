# One target for each service: `docker build --target extractor --tag citeloom/extractor:0.1.0 .`
# tests/system/deploy/test_images.py replays these steps, and knows only the instructions that are used here.

FROM python:3.11.14-slim-trixie AS base
# Empty means the default. The four services that embed must be built with the same three.
ARG CITELOOM_EMBEDDING_MODEL=""
ARG CITELOOM_EMBEDDING_FILE=""
ARG CITELOOM_EMBEDDING_POOLING=""
ENV CITELOOM_EMBEDDING_MODEL=${CITELOOM_EMBEDDING_MODEL} \
    CITELOOM_EMBEDDING_FILE=${CITELOOM_EMBEDDING_FILE} \
    CITELOOM_EMBEDDING_POOLING=${CITELOOM_EMBEDDING_POOLING}


FROM base AS build
RUN pip install --no-cache-dir uv==0.13.15
# The cache is a mount, which no link can cross. Bytecode cannot be written later, on a read-only file system.
ENV UV_LINK_MODE=copy UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /src
COPY pyproject.toml requirements.lock README.md LICENSE ./
COPY deploy/install.sh deploy/
COPY cli cli/
COPY launcher launcher/
COPY libs libs/
COPY services services/
COPY tools tools/
RUN --mount=type=cache,target=/root/.cache uv build --quiet --wheel

FROM build AS build-parser
RUN --mount=type=cache,target=/root/.cache sh deploy/install.sh parser /opt/citeloom

FROM build AS build-extractor
RUN --mount=type=cache,target=/root/.cache sh deploy/install.sh extractor /opt/citeloom

FROM build AS build-linker
RUN --mount=type=cache,target=/root/.cache sh deploy/install.sh linker /opt/citeloom

FROM build AS build-critic
RUN --mount=type=cache,target=/root/.cache sh deploy/install.sh critic /opt/citeloom

FROM build AS build-consolidator
RUN --mount=type=cache,target=/root/.cache sh deploy/install.sh consolidator /opt/citeloom

FROM build AS build-query-api
RUN --mount=type=cache,target=/root/.cache sh deploy/install.sh query-api /opt/citeloom


FROM base AS runtime
# tini collects the children of a reader that was killed for passing its limits.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tini \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /tmp --shell /usr/sbin/nologin citeloom
# The maths libraries would start a thread for each of the host's cores, whatever share the container has.
ENV PATH=/opt/citeloom/bin:${PATH} \
    HOME=/tmp \
    PYTHONDONTWRITEBYTECODE=1 \
    OMP_NUM_THREADS=1 \
    OPENBLAS_NUM_THREADS=1 \
    TOKENIZERS_PARALLELISM=false \
    CITELOOM_CACHE_DIR=/opt/citeloom/models \
    CITELOOM_HEALTH_HOST=0.0.0.0 \
    CITELOOM_HEALTH_PORT=9100
WORKDIR /tmp
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENTRYPOINT ["tini", "--", "citeloom"]

FROM runtime AS parser
# Debian's packages for the languages of scans. Name them in CITELOOM_OCR_LANGUAGES too.
ARG OCR_PACKAGES="tesseract-ocr-eng"
USER root
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr ${OCR_PACKAGES} \
    && rm -rf /var/lib/apt/lists/*
USER 10001:10001
COPY --from=build-parser /opt/citeloom /opt/citeloom
EXPOSE 9100
CMD ["worker", "parser"]

FROM runtime AS extractor
COPY --from=build-extractor /opt/citeloom /opt/citeloom
EXPOSE 9100
CMD ["worker", "extractor"]

FROM runtime AS linker
COPY --from=build-linker /opt/citeloom /opt/citeloom
EXPOSE 9100
CMD ["worker", "linker"]

FROM runtime AS critic
COPY --from=build-critic /opt/citeloom /opt/citeloom
EXPOSE 9100
CMD ["worker", "critic"]

FROM runtime AS consolidator
COPY --from=build-consolidator /opt/citeloom /opt/citeloom
EXPOSE 9100
CMD ["worker", "consolidator"]

FROM runtime AS query-api
COPY --from=build-query-api /opt/citeloom /opt/citeloom
# On any address but loopback, the API asks for keys.
ENV CITELOOM_HOST=0.0.0.0 CITELOOM_API_HEALTH=true
EXPOSE 8000 9100
CMD ["worker", "query-api"]
