# shellcheck shell=bash
# Finds Java and starts it, for a checkout and for the server archive alike. Source it from bash.

readonly jdk_version=25
options=(
  --add-modules jdk.incubator.vector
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

# In an ASCII locale the JVM can open no file whose name has another character.
case $(locale charmap 2>/dev/null) in
  ANSI_X3.4-1968 | US-ASCII | '') export LC_ALL=C.UTF-8 ;;
esac
