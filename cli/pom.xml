<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.eksflow</groupId>
    <artifactId>eksflow</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>eksflow-cli</artifactId>
  <description>The command line.</description>

  <dependencies>
    <dependency>
      <groupId>io.eksflow</groupId>
      <artifactId>eksflow-functions</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.eksflow</groupId>
      <artifactId>eksflow-statemachine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.eksflow</groupId>
      <artifactId>eksflow-sandbox</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>
</project>
