# scripts/package server && deploy/make-secrets && docker compose -f deploy/compose.yaml up -d
name: eigendex

services:
  eigendex:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    ports:
      # Docker's published ports pass the host's firewall, so other machines are let in by choice.
      - ${EIGENDEX_PUBLISH:-127.0.0.1:7700}:7700
    environment:
      EIGENDEX_KEYS: /run/secrets/keys
      EIGENDEX_TLS_CERT: /run/secrets/tls.crt
      EIGENDEX_TLS_KEY: /run/secrets/tls.key
    secrets: [keys, tls.crt, tls.key]
    volumes:
      - data:/var/lib/eigendex
    read_only: true
    tmpfs:
      - /tmp:exec,mode=1777,size=512m # Native libraries are loaded from here.
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 4g
    stop_grace_period: 60s
    restart: unless-stopped

secrets:
  keys:
    file: secrets/keys
  tls.crt:
    file: secrets/tls.crt
  tls.key:
    file: secrets/tls.key

volumes:
  data:
