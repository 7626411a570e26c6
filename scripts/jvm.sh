# shellcheck shell=bash
# Finds Java and starts it, for a checkout and for the server archive alike. Source it from bash.

readonly jdk_version=25
simd=--add-modules=jdk.incubator.vector
options=(
  --enable-native-access=ALL-UNNAMED
  --sun-misc-unsafe-memory-access=allow
  -Djava.awt.headless=true
  -XX:+DisplayVMOutputToStderr -Xlog:disable '-Xlog:all=warning,cds*=off,aot*=off:stderr'
)

fail() {
  printf 'eigendex: %s\n' "$1" >&2
  exit 1
}

# Sets JAVA_HOME to a Java that is new enough and has this tool: javac to build, or java to run.
find_jdk() {
  local tool=$1 on_path home
  on_path=$(readlink -f "$(command -v "$tool")" || true)
  for home in "${JAVA_HOME:-}" "${on_path%/bin/*}" /usr/lib/jvm/* /usr/java/* /opt/java/* \
    ~/.sdkman/candidates/java/* ~/.jdks/* {,~}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    if [[ -x $home/bin/$tool && -r $home/release &&
      $(<"$home/release") =~ JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= jdk_version)); then
      export JAVA_HOME=$home
      return
    fi
  done
  fail "needs JDK $jdk_version or newer, and found none. Install one (https://adoptium.net, \
'apt install openjdk-$jdk_version-jdk' or 'brew install openjdk'), or point JAVA_HOME at yours."
}

# Becomes the JVM. EIGENDEX_JAVA_OPTS adds options, such as -Xmx8g.
exec_java() {
  local of_user
  read -ra of_user <<<"${EIGENDEX_JAVA_OPTS:-}"
  exec "$JAVA_HOME/bin/java" "${options[@]}" ${of_user[@]+"${of_user[@]}"} "$@"
}

# Whether a command will end before SIMD code could be compiled, until when that code is the slower.
is_brief() {
  local argument previous=
  case ${1:-help} in
    list | delete | relabel | status | galleries | drop | backup | export | completion | help) ;;
    -h | --help | -V | --version) ;;
    search | verify)
      (($# <= 100)) || return 1
      for argument in "${@:2}"; do
        case $previous=$argument in
          --data=*) ;;
          *.[ct]sv | *.[CT]SV | *--index=graph) return 1 ;;
          *) [[ ! -d $argument ]] || return 1 ;;
        esac
        previous=$argument
      done
      ;;
    *) [[ ${!#} == --help ]] ;;
  esac
}

# Usage: rehearse CACHE. Saves what the command loads and links as it starts, for exec_command. The
# JVM can save far more without the SIMD module, so brief commands have a cache of their own.
rehearse() {
  local next=$1.$$ java=("$JAVA_HOME/bin/java" "${options[@]}")
  mkdir -p "$next/scratch" || return
  "${java[@]}" "$simd" -XX:ArchiveClassesAtExit="$next/full.jsa" \
    dev.eigendex.cli.Rehearsal "$next/scratch" \
    "${java[@]}" -XX:AOTCacheOutput="$next/brief.aot" </dev/null >"$1.log" 2>&1 &&
    rm -rf "$1" "$next/scratch" && mv "$next" "$1" && return
  rm -rf "$next"
  return 1
}

# Usage: exec_command CACHE [ARGUMENT...]. Becomes the eigendex command. The cache may be absent.
exec_command() {
  if is_brief "${@:2}"; then
    options+=(-Deigendex.brief=true)
    [[ ! -e $1/brief.aot ]] || options+=(-XX:AOTCache="$1/brief.aot")
  else
    options+=("$simd")
    [[ ! -e $1/full.jsa ]] || options+=(-XX:SharedArchiveFile="$1/full.jsa")
  fi
  exec_java dev.eigendex.cli.Main "${@:2}"
}

# In an ASCII locale the JVM can open no file whose name has another character.
case $(locale charmap 2>/dev/null) in
  ANSI_X3.4-1968 | US-ASCII | '') export LC_ALL=C.UTF-8 ;;
esac
