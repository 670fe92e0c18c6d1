<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.eksflow</groupId>
    <artifactId>eksflow</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>eksflow-infra-cdk</artifactId>
  <description>The CDK app and construct.</description>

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
      <groupId>software.amazon.awscdk</groupId>
      <artifactId>aws-cdk-lib</artifactId>
      <version>2.263.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- cdk.json starts the app with this class path. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
