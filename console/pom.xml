<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.minke</groupId>
    <artifactId>minke</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>minke-console</artifactId>
  <description>The web pages and their HTTP API</description>
  <dependencies>
    <dependency>
      <groupId>io.minke</groupId>
      <artifactId>minke-client</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.minke</groupId>
      <artifactId>minke-node</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
      <version>7.3.0</version>
      <!-- It scans for servlets by their annotations, and the console has none. -->
      <exclusions>
        <exclusion>
          <groupId>org.eclipse.jetty.ee10</groupId>
          <artifactId>jetty-ee10-annotations</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>echarts</artifactId>
      <version>5.3.1</version>
      <!-- Its bundle holds them. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
