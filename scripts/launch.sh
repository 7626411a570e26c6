#!/usr/bin/env bash
# Usage: launch.sh MODULE MAIN_CLASS [ARGUMENT...]
#
# Runs a class of this checkout on JDK 25, after building its module if need be. Standard output is
# the program's alone. EIGENDEX_JAVA_OPTS adds JVM options, such as -Xmx8g.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "$0")")")
module=$1
main_class=$2
shift 2
# A copy of the jars, so that Maven never rewrites one under a running program.
build=$root/$module/target/launch
lock=$root/target/launch.lock
# shellcheck source=scripts/jvm.sh
source "$root/scripts/jvm.sh"
options+=(-cp "$build/lib/*")

# Folders count too, because deleting a source changes only its folder.
is_stale() {
  [[ ! -e $build/started ]] || [[ -n $(
    cd "$root" && find pom.xml src proto client/java server "$module" -name target -prune -o \
      \( -path '*src/main*' -o -path '*/scenes*' -o -name pom.xml -o -name '*.proto' \) \
      -newer "$build/started" -print -quit
  ) ]]
}

# Making a link is atomic everywhere, and its target names the holder.
take_lock() {
  local holder tries=0
  mkdir -p "$root/target" || fail "cannot build, because $root is not writable"
  until ln -s $$ "$lock" 2>/dev/null; do
    [[ -w $root/target ]] || fail "cannot build, because $root/target is not writable"
    if holder=$(readlink "$lock") && { [[ $holder == "$$" ]] || ! kill -0 "$holder" 2>/dev/null; }; then
      [[ $(readlink "$lock") != "$holder" ]] || rm -f "$lock"
    fi
    ((++tries != 10)) || echo "eigendex: waiting for the build that holds $lock..." >&2
    sleep 0.2
  done
  trap 'rm -f "$lock"' EXIT
}

release_lock() {
  rm -f "$lock"
  trap - EXIT
}

rebuild() {
  local next=$build.next log=$root/target/launch.log jars
  command -v mvn >/dev/null || fail "needs Maven to build itself: see https://maven.apache.org/install"
  echo "eigendex: building, which happens only when the sources have changed..." >&2
  rm -rf "$next"
  mkdir -p "$next/lib"
  touch "$next/started"
  if ! (cd "$root" && mvn -B -q -pl "$module" -am -Dmaven.test.skip package dependency:build-classpath \
    -DincludeScope=runtime -Dmdep.outputFile=target/classpath) </dev/null >"$log" 2>&1; then
    cat "$log" >&2
    fail "the build failed"
  fi
  IFS=: read -ra jars <<<"$(<"$root/$module/target/classpath")"
  cp "${jars[@]}" "$root/$module"/target/eigendex-*.jar "$next/lib"
  rm -rf "$build"
  mv "$next" "$build"
}

find_jdk javac
if is_stale; then
  take_lock
  if is_stale; then
    rebuild
    # Without its cache the command only starts more slowly.
    [[ $module != server ]] || rehearse "$build/cache" || true
  fi
  release_lock
fi

[[ $module != server ]] || exec_command "$build/cache" "$@"
exec_java "$simd" "$main_class" "$@"
