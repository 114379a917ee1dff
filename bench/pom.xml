<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.rowview</groupId>
    <artifactId>rowview-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>rowview-bench</artifactId>
  <description>The end-to-end comparison, and JMH benchmarks.</description>

  <properties>
    <jmh.version>1.37</jmh.version>
  </properties>

  <dependencies>
    <!-- Provided: a JVM that runs the agent must see these classes in the agent's jar alone. -->
    <dependency>
      <groupId>io.rowview</groupId>
      <artifactId>rowview-engine</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.rowview</groupId>
      <artifactId>rowview-test-apps</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-avro_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
      <exclusions>
        <!-- Spark brings a newer one. -->
        <exclusion>
          <groupId>org.apache.commons</groupId>
          <artifactId>commons-math3</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>classpath</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/bench.classpath</outputFile>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Large jars, which only the comparison needs, and each only in its own JVM. -->
      <id>peers</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>peers</id>
                <phase>package</phase>
                <goals>
                  <goal>copy</goal>
                </goals>
                <configuration>
                  <outputDirectory>${project.build.directory}/peers</outputDirectory>
                  <artifactItems>
                    <artifactItem>
                      <groupId>org.apache.datafusion</groupId>
                      <artifactId>comet-spark-spark4.1_2.13</artifactId>
                      <version>1.2.0</version>
                      <destFileName>comet.jar</destFileName>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.duckdb</groupId>
                      <artifactId>duckdb_jdbc</artifactId>
                      <version>1.5.6.0</version>
                      <destFileName>duckdb.jar</destFileName>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.apache.iceberg</groupId>
                      <artifactId>iceberg-spark-runtime-4.1_2.13</artifactId>
                      <!-- The latest for which Comet 1.2 writes natively. -->
                      <version>1.11.0</version>
                      <destFileName>iceberg.jar</destFileName>
                    </artifactItem>
                    <artifactItem>
                      <groupId>io.delta</groupId>
                      <artifactId>delta-spark_4.1_2.13</artifactId>
                      <version>4.4.1</version>
                      <outputDirectory>${project.build.directory}/peers/delta</outputDirectory>
                    </artifactItem>
                    <artifactItem>
                      <groupId>io.delta</groupId>
                      <artifactId>delta-storage</artifactId>
                      <version>4.4.1</version>
                      <outputDirectory>${project.build.directory}/peers/delta</outputDirectory>
                    </artifactItem>
                  </artifactItems>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
