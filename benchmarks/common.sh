# Sourced by the commands beside it: builds the benchmarks if they are stale, and says how to start them.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=${here%/*}
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

if [[ ! -e $here/target/built || -n $(find "$here/src" "$here/pom.xml" "$root"/*/src/main -newer "$here/target/built" -print -quit) ]]; then
  echo "Building the benchmarks; the first time, this downloads Flink." >&2
  (cd "$root" && mvn -B -q -Dquick -Pbenchmarks -pl benchmarks -am compile >&2)
  touch "$here/target/built"
fi
classpath=$here/target/classes:$(<"$here/target/classpath")

benchmark() {
  exec "$java" ${flags:--XX:+UseSerialGC} -Dminke.root="$root" -cp "$classpath" io.minke.benchmarks.Benchmarks "$@"
}
