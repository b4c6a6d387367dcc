# The citeshift command line. Build it from the repository's root:
#   docker build -f docker/Dockerfile -t citeshift .
FROM python:3.12-slim-bookworm

COPY pyproject.toml README.md /source/
COPY citeshift_graph /source/citeshift_graph
# /state takes homes, caches and compiled code, whichever user the container runs as.
RUN pip install --no-cache-dir /source && rm -r /source && mkdir --mode=1777 /state /files

ENV HOME=/state NUMBA_CACHE_DIR=/state/numba
USER 1000:1000
WORKDIR /files
ENTRYPOINT ["citeshift"]
CMD ["--help"]
