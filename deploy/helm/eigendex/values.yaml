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
