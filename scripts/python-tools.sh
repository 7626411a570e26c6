# shellcheck shell=bash
# A Python with the tools that check the SDK. Source it from bash, with $root set.

tools=${root:?}/target/test-packages/python
tool_versions=(numpy pillow pytest 'ruff==0.16.*' 'mypy==2.3.*' types-protobuf grpcio
  googleapis-common-protos)
export PYTHON=$tools/bin/python PIP_DISABLE_PIP_VERSION_CHECK=1

install_python_tools() {
  if [[ $(cat "$tools/versions" 2>/dev/null) != "${tool_versions[*]}" ]]; then
    python3 -m venv --clear "$tools"
    "$PYTHON" -m pip install --quiet "${tool_versions[@]}"
    echo "${tool_versions[*]}" >"$tools/versions"
  fi
}
