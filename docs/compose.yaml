services:
  game:
    build: .
    restart: unless-stopped
    ports: ["8080:8080"]
    environment:
      DATABASE_URL: postgresql://eightfold:${POSTGRES_PASSWORD:?set it in .env}@database/eightfold
    depends_on:
      database:
        condition: service_healthy
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: eightfold
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=eightfold"]
      interval: 5s
volumes:
  database:
