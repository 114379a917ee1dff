<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.rowview</groupId>
    <artifactId>rowview-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>rowview-version-matrix</artifactId>
  <description>Which builds of Spark, Parquet and ORC get which patch.</description>

  <dependencies>
    <!-- For its copy of ASM, which weaving needs too: a second copy would warm up on its own. -->
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <version>${byte-buddy.version}</version>
    </dependency>
  </dependencies>
</project>
