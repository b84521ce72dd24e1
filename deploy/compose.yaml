# The settings, and POSTGRES_PASSWORD, go in a file .env beside this one. nginx runs on the host.

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    PROBLEMBOOK_URL: ${PROBLEMBOOK_URL:?set it in .env}
    PROBLEMBOOK_DATA: /data
    PROBLEMBOOK_DATABASE_URL: postgresql://problembook:${POSTGRES_PASSWORD:?set it in .env}@postgres/problembook
    PROBLEMBOOK_REDIS_URL: redis://redis:6379/0
    # The host's nginx arrives from whichever address Docker gives its bridge.
    PROBLEMBOOK_TRUSTED_PROXY: "*"
  volumes:
    - data:/data
    - backups:/backups
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: /tmp
  cap_drop: [ALL]
  security_opt:
    - no-new-privileges:true
    # Docker's own confinement stops bubblewrap. For authors' scripts and proof checkers, give it up:
    # - seccomp:unconfined
    # - apparmor:unconfined
    # - systempaths=unconfined

services:
  web:
    <<: *site
    command: serve --host 0.0.0.0 --no-worker --no-first-link
    ports:
      - 127.0.0.1:8000:8000 # Loopback only, since every peer is taken for the proxy.
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
      start_period: 1m

  worker:
    <<: *site
    command: worker
    stop_grace_period: 8h # It waits for its open calls, which are paid for.
    deploy:
      replicas: 2

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: problembook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, problembook]
      interval: 3s
      start_period: 1m
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

volumes:
  backups:
  data:
  postgres:
