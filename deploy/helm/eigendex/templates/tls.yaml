{{- if and .Values.tls.proxy .Values.tls.existingSecret }}
{{- fail "give tls.proxy or tls.existingSecret, not both" }}
{{- end }}
{{- if and .Values.tls.proxy (ne .Values.service.type "ClusterIP") }}
{{- fail "with tls.proxy the server speaks plain text, so service.type must be ClusterIP" }}
{{- end }}
{{- if not (or .Values.tls.proxy .Values.tls.existingSecret) }}
{{- $name := include "eigendex.tlsSecret" . }}
apiVersion: v1
kind: Secret
type: kubernetes.io/tls
metadata:
  name: {{ $name }}
  labels: {{- include "eigendex.labels" . | nindent 4 }}
data:
  {{- /* An upgrade keeps the certificate that clients trust. */}}
  {{- with lookup "v1" "Secret" .Release.Namespace $name }}
  {{- toYaml .data | nindent 2 }}
  {{- else }}
  {{- $service := include "eigendex.name" . }}
  {{- $host := printf "%s.%s" $service .Release.Namespace }}
  {{- $names := list $service $host (print $host ".svc") (print $host ".svc.cluster.local") "localhost" }}
  {{- $identity := genSelfSignedCert $service nil $names 825 }}
  tls.crt: {{ $identity.Cert | b64enc }}
  tls.key: {{ $identity.Key | b64enc }}
  {{- end }}
{{- end }}
