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

volumes:
  data:
  postgres:
