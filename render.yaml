# A Render Blueprint: the game, and the PostgreSQL database that keeps its games.
services:
  - type: web
    name: eightfold
    runtime: docker
    plan: starter
    numInstances: 1  # Render has no sticky routing
    healthCheckPath: /healthz
    envVars:
      - key: DATABASE_URL
        fromDatabase:
          name: eightfold-database
          property: connectionString
      - key: EIGHTFOLD_SECRET
        generateValue: true

databases:
  - name: eightfold-database
    plan: basic-256mb  # the free plan expires after 30 days
    ipAllowList: []  # no connections from outside Render
