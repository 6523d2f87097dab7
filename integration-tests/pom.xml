<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.minke</groupId>
    <artifactId>minke</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>minke-integration-tests</artifactId>
  <description>Tests of the whole product</description>
  <dependencies>
    <dependency>
      <groupId>io.minke</groupId>
      <artifactId>minke-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>4.4.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <version>1.64.0</version>
      <scope>test</scope>
      <!-- 200 MB of copies of Node.js. The tests use the one that is installed. -->
      <exclusions>
        <exclusion>
          <groupId>com.microsoft.playwright</groupId>
          <artifactId>driver-bundle</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers</artifactId>
      <version>2.0.5</version>
      <scope>test</scope>
      <exclusions>
        <!-- Older than the servers' own. -->
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-api</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.dolphindb</groupId>
      <artifactId>dolphindb-javaapi</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
  <properties>
    <!-- The simulation asks an open file for its path, to know what a power cut may tear. -->
    <argLine>${test.flags} --add-opens java.base/sun.nio.ch=ALL-UNNAMED</argLine>
    <!-- Nothing else is left to build by now. The order starts the longest test, the simulation, first. -->
    <forkCount>2</forkCount>
    <surefire.runOrder>reversealphabetical</surefire.runOrder>
  </properties>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <!-- Without the 0, Maven resolves the placeholder to null before Surefire sees it. -->
            <minke.fork>0${surefire.forkNumber}</minke.fork>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
  <profiles>
    <!-- Also runs the tests named *IT: faults on real processes, and those that fail without a Docker engine. -->
    <profile>
      <id>containers</id>
      <dependencies>
        <!-- So that the archive is made first. -->
        <dependency>
          <groupId>io.minke</groupId>
          <artifactId>minke-deploy</artifactId>
          <version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>containers</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <forkCount>1</forkCount>
                  <includes>
                    <include>**/*IT.java</include>
                  </includes>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
