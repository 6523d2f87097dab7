<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.minke</groupId>
    <artifactId>minke</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>minke-controller</artifactId>
  <description>Catalog, membership, graph life cycle and scheduling</description>
  <dependencies>
    <dependency>
      <groupId>io.minke</groupId>
      <artifactId>minke-graph-planner</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.minke</groupId>
      <artifactId>minke-node</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.minke</groupId>
      <artifactId>minke-raft</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>at.favre.lib</groupId>
      <artifactId>bcrypt</artifactId>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-inprocess</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>4.4.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
