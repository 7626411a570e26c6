{{- if not .Values.keys.existingSecret }}
{{- $name := include "eigendex.keysSecret" . }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{- include "eigendex.labels" . | nindent 4 }}
data:
  {{- /* An upgrade keeps the keys that are in use. */}}
  {{- with lookup "v1" "Secret" .Release.Namespace $name }}
  {{- toYaml .data | nindent 2 }}
  {{- else }}
  keys: {{ printf "admin %s\n" (randAlphaNum 40) | b64enc }}
  {{- end }}
{{- end }}
