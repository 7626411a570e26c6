# Two servers whose galleries are in an OpenSearch cluster of yours. See docs/deployment.md.
# docker compose -f deploy/compose.yaml -f deploy/compose.opensearch.yaml up -d
services:
  eigendex:
    deploy:
      replicas: 2
    ports: !override
      - ${EIGENDEX_PUBLISH:-127.0.0.1:7700-7701}:7700
    environment:
      EIGENDEX_OPENSEARCH: ${EIGENDEX_OPENSEARCH:?set it to the https:// URLs of the cluster}
      EIGENDEX_OPENSEARCH_USER: ${EIGENDEX_OPENSEARCH_USER:-eigendex}
      EIGENDEX_OPENSEARCH_PASSWORD_FILE: /run/secrets/opensearch.password
      EIGENDEX_OPENSEARCH_CA: /run/secrets/opensearch.crt
      EIGENDEX_OPENSEARCH_SHARDS: ${EIGENDEX_OPENSEARCH_SHARDS:-1}
    secrets: [opensearch.password, opensearch.crt]
    volumes: !reset []

secrets:
  opensearch.password:
    file: secrets/opensearch.password
  opensearch.crt:
    file: secrets/opensearch.crt
