<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.rowview</groupId>
  <artifactId>rowview-release</artifactId>
  <version>0</version>
  <description>Resolves the class path of one release of Spark, spark-avro, Delta Lake or Iceberg, for run-matrix and add-release.</description>

  <dependencies>
    <dependency>
      <groupId>${release.group}</groupId>
      <artifactId>${release.artifact}</artifactId>
      <version>${release.version}</version>
      <exclusions>
        <!-- Delta's client for Unity Catalog, which no write by path loads. -->
        <exclusion>
          <groupId>io.unitycatalog</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>
</project>
