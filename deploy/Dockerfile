# scripts/package server && docker build -f deploy/Dockerfile -t eigendex .
FROM eclipse-temurin:25-jre AS archive
COPY target/dist/eigendex-*.tar.gz /archive.tar.gz
RUN mkdir /opt/eigendex \
 && tar -xzf /archive.tar.gz -C /opt/eigendex --strip-components=1 --no-same-owner

FROM eclipse-temurin:25-jre
# The home is /tmp because native libraries are unpacked there, and the root may be read-only.
RUN apt-get update \
 && apt-get install -y --no-install-recommends curl \
 && rm -rf /var/lib/apt/lists/* \
 && groupadd --gid 10001 eigendex \
 && useradd --uid 10001 --gid 10001 --home-dir /tmp --no-create-home eigendex \
 && install -d -o 10001 -g 10001 -m 700 /var/lib/eigendex
COPY --from=archive /opt/eigendex /opt/eigendex
COPY deploy/healthcheck /opt/eigendex/bin/healthcheck

# On this address the server starts only with API keys, and TLS or a proxy that provides it.
ENV EIGENDEX_HOST=0.0.0.0
# A folder of the server's own, since the top of a mounted volume may belong to root.
ENV EIGENDEX_DATA=/var/lib/eigendex/data
ENV EIGENDEX_JAVA_OPTS=-XX:MaxRAMPercentage=60

USER 10001:10001
VOLUME /var/lib/eigendex
EXPOSE 7700
HEALTHCHECK --interval=15s --timeout=5s --start-period=10m CMD ["/opt/eigendex/bin/healthcheck"]
ENTRYPOINT ["/opt/eigendex/bin/eigendex"]
CMD ["serve"]
