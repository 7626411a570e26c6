image:
  # Built from deploy/Dockerfile, and pushed to a registry of yours.
  repository: eigendex
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

keys:
  # A Secret whose entry `keys` holds the API keys. If empty, the chart makes a random admin key.
  existingSecret: ""

tls:
  # A Secret with `tls.crt` and `tls.key`. If empty, the chart makes a self-signed certificate.
  existingSecret: ""
  # Serves plain text, to a mesh or proxy that provides TLS.
  proxy: false

service:
  type: ClusterIP
  port: 7700

opensearch:
  # The URLs of a cluster of yours, with commas. The galleries are then kept there, not on a volume.
  url: ""
  # How many pods serve them.
  servers: 2
  user: eigendex
  # A Secret whose entry `password` is that user's. If empty, the servers do not log in.
  passwordSecret: ""
  # A Secret whose entry `ca.crt` is to be trusted. If empty, the public authorities are.
  caSecret: ""
  # Allows http:// URLs, to a mesh that provides TLS.
  plaintext: false
  prefix: eigendex
  shards: 1
  replicas: 1

persistence:
  size: 10Gi
  # The cluster's default if empty.
  storageClass: ""

resources:
  requests:
    cpu: "1"
    memory: 4Gi
  limits:
    memory: 4Gi

# How long the galleries may take to load.
startupSeconds: 600

# More variables for the server, such as EIGENDEX_RELEARN_INTERVAL: 5m.
env: {}

podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
