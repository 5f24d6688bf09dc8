# The site, its worker, PostgreSQL and Redis. Settings go in .env: see docs/hosts/scaling.md.
name: tapete

x-tapete: &tapete
  build: { context: ., dockerfile: Containerfile }
  env_file: .env
  environment:
    DATABASE_URL: postgres://tapete@postgres/tapete
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put one in .env}
    REDIS_URL: redis://redis:6379/0
  volumes: ["data:/var/lib/tapete"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  site:
    <<: *tapete
    command: [tapete, serve, --no-worker, --host, 0.0.0.0]
    # On loopback, since a public site believes the headers of the proxy in front of it.
    ports: ["${LISTEN_ON:-127.0.0.1}:8000:8000"]

  worker:
    <<: *tapete
    command: [tapete, worker]
    healthcheck: { disable: true } # it has no port; the site's /readyz reports on it

  postgres:
    image: docker.io/library/postgres:15 # in full, since Podman assumes no registry
    environment:
      POSTGRES_USER: tapete
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put one in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # By TCP: on its first start it listens on its socket while it is still being set up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tapete]
      interval: 3s
      start_period: 1m
    restart: unless-stopped

  redis:
    image: docker.io/library/redis:7
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
    restart: unless-stopped

volumes:
  data:
  postgres:
