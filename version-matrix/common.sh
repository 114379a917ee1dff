# Shared by run-matrix and add-release, which source it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
shipped=version-matrix/src/main/resources/io/rowview/matrix/matrix.txt
releases=version-matrix/releases.txt
work=$PWD/version-matrix/target/matrix
draft=$work/matrix.txt
jar=$work/rowview.jar
only=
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

# class_path GROUP ARTIFACT VERSION: prints a release's class path, which is resolved once.
class_path() {
  local file=$work/$2_$3.classpath
  [[ -s $file ]] || mvn -B -q -f version-matrix/release-pom.xml dependency:build-classpath -Drelease.group="$1" \
    -Drelease.artifact="$2" -Drelease.version="$3" -Dmdep.outputFile="$file" >&2 || return 1
  cat "$file"
}

# delta_path SPARK SCALA DELTA: from 4.1 on, Delta has a build for each minor version of Spark.
delta_path() {
  case $3 in
  absent) ;;
  3.* | 4.0.*) class_path io.delta "delta-spark_$2" "$3" ;;
  *) class_path io.delta "delta-spark_${1%.*}_$2" "$3" ;;
  esac
}

# iceberg_path SPARK SCALA DELTA ICEBERG
iceberg_path() {
  [[ $4 == absent ]] || class_path org.apache.iceberg "iceberg-spark-runtime-${1%.*}_$2" "$4"
}

# avro_path SPARK SCALA: Spark 4 has its Avro writer in spark-sql. Where a release's spark-avro cannot be resolved,
# that of the release before it stands in, and the matrix records which one was compared.
avro_path() {
  [[ $1 == 3.* ]] || return 0
  class_path org.apache.spark "spark-avro_$2" "$1" ||
    { ((${1##*.} > 0)) && avro_path "${1%.*}.$((${1##*.} - 1))" "$2"; }
}

# certify SPARK SCALA DELTA ICEBERG JAVA: runs the comparisons, and adds the patches that pass to the draft.
certify() {
  local run="Spark $1, Scala $2, Delta $3, Iceberg $4, Java $5" log=$work/$1_$2_$3_$4_$5.log
  local java spark delta iceberg avro started=$SECONDS
  java=$(java_of "$5") || return 1
  if { spark=$(class_path org.apache.spark "spark-sql_$2" "$1") && delta=$(delta_path "$@") &&
    iceberg=$(iceberg_path "$@") && avro=$(avro_path "$1" "$2") &&
    "$java" -XX:TieredStopAtLevel=1 -jar "$jar" certify ${only:+--only "$only"} --output "$draft" "$spark:$delta:$iceberg:$avro"; } >"$log" 2>&1; then
    echo "passed  $run, in $((SECONDS - started)) s"
  else
    echo "FAILED  $run; see $log"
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
