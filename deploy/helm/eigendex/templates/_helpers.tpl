{{/* A StatefulSet's name must leave room for the suffix of its revisions. */}}
{{- define "eigendex.name" -}}
{{- ternary .Release.Name (printf "%s-eigendex" .Release.Name) (contains "eigendex" .Release.Name) | trunc 52 | trimSuffix "-" -}}
{{- end }}

{{- define "eigendex.selector" -}}
app.kubernetes.io/name: eigendex
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "eigendex.labels" -}}
{{ include "eigendex.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "eigendex.keysSecret" -}}
{{- .Values.keys.existingSecret | default (printf "%s-keys" (include "eigendex.name" .)) -}}
{{- end }}

{{- define "eigendex.tlsSecret" -}}
{{- .Values.tls.existingSecret | default (printf "%s-tls" (include "eigendex.name" .)) -}}
{{- end }}

{{/* The kubelet has no client certificate, so under mutual TLS it can only try the port. */}}
{{- define "eigendex.probe" -}}
{{- if .values.env.EIGENDEX_TLS_CLIENT_CA -}}
tcpSocket:
  port: api
{{- else -}}
httpGet:
  path: {{ .path }}
  port: api
  scheme: {{ ternary "HTTP" "HTTPS" .values.tls.proxy }}
{{- end }}
timeoutSeconds: 5
{{- end }}
