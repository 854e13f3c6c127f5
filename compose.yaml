# The volumes are named after this, rather than after a folder that may be renamed.
name: satti

services:
  bot:
    build: .
    env_file: config.env
    init: true
    restart: unless-stopped
    volumes:
      - data:/data
    # Every move is logged, and unlike the default, this driver drops the oldest lines.
    logging:
      driver: local
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: satti
      # Demanding it here would demand it without the profile too. The image refuses an empty one.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that first creates the database listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, satti]
      interval: 5s
      start_period: 1m

  # The public address of the table in a browser. It gets and renews its own certificate.
  caddy:
    profiles: [web]
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${WEB_DOMAIN:-}", --to, "bot:8000"]
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - caddy:/data

volumes:
  data:
  postgres:
  caddy:
