apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ include "eigendex.name" . }}
  labels: {{- include "eigendex.labels" . | nindent 4 }}
spec:
  # A second pod would hold galleries of its own.
  replicas: 1
  serviceName: {{ include "eigendex.name" . }}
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
            - name: data
              mountPath: /var/lib/eigendex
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
