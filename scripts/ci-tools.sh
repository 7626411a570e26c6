# shellcheck shell=bash
# Installs from conda-forge whatever the checks need and the machine lacks. Source it from bash, at
# the root of the checkout.
source scripts/jvm.sh

# Usage: install_ci_tools FOLDER. Exports JAVA_HOME, JAVA17_HOME and a PATH with every tool.
install_ci_tools() {
  local folder=$1 tool release

  # Spotless runs inside Maven's own JVM, which must therefore be new enough too.
  if ! (find_jdk javac) 2>/dev/null; then
    install_conda "$folder/jdk-$jdk_version" "openjdk=$jdk_version"
    export JAVA_HOME=$folder/jdk-$jdk_version/lib/jvm
  fi
  find_jdk javac
  export PATH=$JAVA_HOME/bin:$PATH

  # The Java SDK is tested on the oldest Java that it supports.
  release=$(grep -ls '^JAVA_VERSION="17' "${JAVA17_HOME:-}/release" /usr/lib/jvm/*/release | head -1) || true
  export JAVA17_HOME=${release%/*}
  if [[ ! -x $JAVA17_HOME/bin/javac || -z $release ]]; then
    install_conda "$folder/jdk-17" openjdk=17
    JAVA17_HOME=$folder/jdk-17/lib/jvm
  fi

  for tool in buf:buf grpcurl:grpcurl shellcheck:shellcheck mvn:maven npm:nodejs python3:python \
    curl:curl git:git openssl:openssl; do
    if ! command -v "${tool%:*}" >/dev/null; then
      install_conda "$folder/${tool#*:}" "${tool#*:}"
      PATH=$PATH:$folder/${tool#*:}/bin
    fi
  done
}

# Usage: install_conda FOLDER PACKAGE
install_conda() {
  [[ ! -e $1/installed ]] || return 0
  rm -rf "$1"
  micromamba create -q -y -p "$1" -c conda-forge "$2" >/dev/null
  touch "$1/installed"
}
