{{- $cluster := .Values.opensearch }}
{{- if and (contains "http://" $cluster.url) (not $cluster.plaintext) }}
{{- fail "opensearch.url must be https://, unless opensearch.plaintext says that a mesh provides TLS" }}
{{- end }}
{{- if and (contains "http://" $cluster.url) $cluster.passwordSecret }}
{{- fail "a server sends its OpenSearch password only to https:// URLs" }}
{{- end }}
{{- if contains "@" $cluster.url }}
{{- fail "opensearch.url must hold no password: use opensearch.user and opensearch.passwordSecret" }}
{{- end }}
apiVersion: apps/v1
kind: {{ if $cluster.url }}Deployment{{ else }}StatefulSet{{ end }}
metadata:
  name: {{ include "eigendex.name" . }}
  labels: {{- include "eigendex.labels" . | nindent 4 }}
spec:
  {{- if $cluster.url }}
  replicas: {{ $cluster.servers }}
  {{- else }}
  # A second pod would hold galleries of its own.
  replicas: 1
  serviceName: {{ include "eigendex.name" . }}
  {{- end }}
  selector:
    matchLabels: {{- include "eigendex.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "eigendex.labels" . | nindent 8 }}
      annotations: {{- toYaml .Values.podAnnotations | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      # They would set EIGENDEX_ variables.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      imagePullSecrets: {{- toYaml .Values.image.pullSecrets | nindent 8 }}
      nodeSelector: {{- toYaml .Values.nodeSelector | nindent 8 }}
      tolerations: {{- toYaml .Values.tolerations | nindent 8 }}
      affinity: {{- toYaml .Values.affinity | nindent 8 }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: eigendex
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          env:
            - name: EIGENDEX_KEYS
              value: /etc/eigendex/keys/keys
            {{- if .Values.tls.proxy }}
            - name: EIGENDEX_TLS_PROXY
              value: "true"
            {{- else }}
            - name: EIGENDEX_TLS_CERT
              value: /etc/eigendex/tls/tls.crt
            - name: EIGENDEX_TLS_KEY
              value: /etc/eigendex/tls/tls.key
            {{- end }}
            {{- if $cluster.url }}
            - name: EIGENDEX_OPENSEARCH
              value: {{ $cluster.url | quote }}
            - name: EIGENDEX_OPENSEARCH_PREFIX
              value: {{ $cluster.prefix | quote }}
            - name: EIGENDEX_OPENSEARCH_SHARDS
              value: {{ $cluster.shards | quote }}
            - name: EIGENDEX_OPENSEARCH_REPLICAS
              value: {{ $cluster.replicas | quote }}
            {{- end }}
            {{- if $cluster.passwordSecret }}
            - name: EIGENDEX_OPENSEARCH_USER
              value: {{ $cluster.user | quote }}
            - name: EIGENDEX_OPENSEARCH_PASSWORD_FILE
              value: /etc/eigendex/opensearch-login/password
            {{- end }}
            {{- if $cluster.caSecret }}
            - name: EIGENDEX_OPENSEARCH_CA
              value: /etc/eigendex/opensearch-ca/ca.crt
            {{- end }}
            {{- range $name, $value := .Values.env }}
            - name: {{ $name | quote }}
              value: {{ $value | quote }}
            {{- end }}
          ports:
            - name: api
              containerPort: 7700
          startupProbe:
            {{- include "eigendex.probe" (dict "values" .Values "path" "/readyz") | nindent 12 }}
            periodSeconds: 2
            failureThreshold: {{ div .Values.startupSeconds 2 | max 1 }}
          readinessProbe:
            {{- include "eigendex.probe" (dict "values" .Values "path" "/readyz") | nindent 12 }}
          livenessProbe:
            {{- include "eigendex.probe" (dict "values" .Values "path" "/healthz") | nindent 12 }}
            failureThreshold: 6
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            {{- if not $cluster.url }}
            - name: data
              mountPath: /var/lib/eigendex
            {{- end }}
            {{- if $cluster.passwordSecret }}
            - name: opensearch-login
              mountPath: /etc/eigendex/opensearch-login
              readOnly: true
            {{- end }}
            {{- if $cluster.caSecret }}
            - name: opensearch-ca
              mountPath: /etc/eigendex/opensearch-ca
              readOnly: true
            {{- end }}
            - name: tmp
              mountPath: /tmp
            - name: keys
              mountPath: /etc/eigendex/keys
              readOnly: true
            {{- if not .Values.tls.proxy }}
            - name: tls
              mountPath: /etc/eigendex/tls
              readOnly: true
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {}
        - name: keys
          secret:
            secretName: {{ include "eigendex.keysSecret" . | quote }}
            defaultMode: 0440
        {{- if not .Values.tls.proxy }}
        - name: tls
          secret:
            secretName: {{ include "eigendex.tlsSecret" . | quote }}
            defaultMode: 0440
        {{- end }}
        {{- with $cluster.passwordSecret }}
        - name: opensearch-login
          secret:
            secretName: {{ . | quote }}
            items: [{ key: password, path: password }]
            defaultMode: 0440
        {{- end }}
        {{- with $cluster.caSecret }}
        - name: opensearch-ca
          secret:
            secretName: {{ . | quote }}
            # Such a Secret often holds the cluster's private key too.
            items: [{ key: ca.crt, path: ca.crt }]
            defaultMode: 0440
        {{- end }}
  {{- if not $cluster.url }}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.persistence.storageClass }}
        storageClassName: {{ . | quote }}
        {{- end }}
        resources:
          requests:
            storage: {{ .Values.persistence.size }}
  {{- end }}
