# Shared by run-matrix and add-release, which source it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
shipped=version-matrix/src/main/resources/io/rowview/matrix/matrix.txt
releases=version-matrix/releases.txt
work=$PWD/version-matrix/target/matrix
draft=$work/matrix.txt
jar=$work/rowview.jar
export MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}"

build() {
  mvn -B -q package -DskipTests -pl agent -am
  mkdir -p "$work"
  cp agent/target/rowview.jar "$jar"
}

# java_of 21: the java of JAVA21_HOME, JAVA_HOME, PATH or /usr/lib/jvm, whichever first is Java 21.
java_of() {
  local named=JAVA$1_HOME java
  for java in "${!named:-}/bin/java" "${JAVA_HOME:-}/bin/java" java /usr/lib/jvm/*/bin/java; do
    if [[ $("$java" -version 2>&1) == *"version \"$1"[.\"]* ]]; then
      echo "$java"
      return
    fi
  done
  echo "Found no Java $1. Set $named." >&2
  return 2
}

# certify SPARK SCALA JAVA: runs the comparisons, and adds the patches that pass to the draft.
certify() {
  local classpath=$work/$1_$2.classpath log=$work/$1_$2_$3.log java started=$SECONDS
  java=$(java_of "$3") || return 1
  if { [[ -s $classpath ]] || mvn -B -q -f version-matrix/release-pom.xml dependency:build-classpath \
    -Dspark="$1" -Dscala="$2" -Dmdep.outputFile="$classpath"; } >"$log" 2>&1 &&
    "$java" -XX:TieredStopAtLevel=1 -jar "$jar" certify --output "$draft" "$(<"$classpath")" >>"$log" 2>&1; then
    echo "passed  Spark $1, Scala $2, Java $3, in $((SECONDS - started)) s"
  else
    echo "FAILED  Spark $1, Scala $2, Java $3; see $log"
    grep -E ' refused |^rowview: |^WARNING: the |^.ERROR. Failed' "$log" || true
    return 1
  fi
}

# Ships the draft, and rewrites the table that ends the compatibility page.
publish() {
  local page=docs/compatibility.md
  cp "$draft" "$shipped"
  build
  { sed '/^| Spark | Scala | parquet-java |/,$d' "$page" && java -jar "$jar" builds; } >"$work/page.md"
  cp "$work/page.md" "$page"
  echo "Updated $shipped and $page."
}
