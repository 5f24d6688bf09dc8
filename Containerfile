FROM docker.io/library/python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/tapete \
    && /opt/tapete/bin/pip install --no-cache-dir --constraint requirements/run.txt .

FROM docker.io/library/python:3.11-slim-bookworm
RUN useradd --uid 10001 --home-dir /var/lib/tapete tapete \
    && install -d -o 10001 -m 700 /var/lib/tapete
COPY --from=build /opt/tapete /opt/tapete
ENV PATH=/opt/tapete/bin:$PATH TAPETE_DATA_DIR=/var/lib/tapete PYTHONUNBUFFERED=1
USER 10001
WORKDIR /var/lib/tapete
VOLUME /var/lib/tapete
EXPOSE 8000
HEALTHCHECK --interval=15s --start-period=2m CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=10); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["tapete", "serve", "--host", "0.0.0.0"]
