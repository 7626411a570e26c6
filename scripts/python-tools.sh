# shellcheck shell=bash
# A Python with the tools that build and check the SDK. Source it from bash, with $root set.

tools=${root:?}/target/test-packages/python
tool_versions=(python=3.11 grpcio-tools=1.71 googleapis-common-protos numpy pillow pip setuptools
  pytest ruff=0.16 mypy=2.3 types-protobuf)
export PYTHON=$tools/bin/python PIP_OPTIONS=--no-build-isolation PIP_NO_INDEX=1 PIP_ROOT_USER_ACTION=ignore

install_python_tools() {
  if [[ $(cat "$tools/versions" 2>/dev/null) != "${tool_versions[*]}" ]]; then
    rm -rf "$tools"
    micromamba create -q -y -p "$tools" -c conda-forge "${tool_versions[@]}" >/dev/null
    echo "${tool_versions[*]}" >"$tools/versions"
  fi
}
