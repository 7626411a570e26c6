apiVersion: v1
kind: Service
metadata:
  name: {{ include "eigendex.name" . }}
  labels: {{- include "eigendex.labels" . | nindent 4 }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "eigendex.selector" . | nindent 4 }}
  ports:
    - name: api
      port: {{ .Values.service.port }}
      targetPort: api
