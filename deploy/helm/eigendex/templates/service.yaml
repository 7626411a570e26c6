apiVersion: v1
kind: Service
metadata:
  name: {{ include "eigendex.name" . }}
  labels: {{- include "eigendex.labels" . | nindent 4 }}
spec:
  type: {{ .Values.service.type }}
  {{- if .Values.opensearch.url }}
  # Only the server that started a re-learn knows its operation.
  sessionAffinity: ClientIP
  {{- end }}
  selector: {{- include "eigendex.selector" . | nindent 4 }}
  ports:
    - name: api
      port: {{ .Values.service.port }}
      targetPort: api
