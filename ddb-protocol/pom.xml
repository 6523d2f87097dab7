<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.minke</groupId>
    <artifactId>minke</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>minke-ddb-protocol</artifactId>
  <description>DolphinDB's wire protocol, for its existing clients</description>
  <dependencies>
    <dependency>
      <groupId>io.minke</groupId>
      <artifactId>minke-session</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http</artifactId>
      <version>4.2.22.Final</version>
    </dependency>
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>aircompressor</artifactId>
    </dependency>
  </dependencies>
</project>
