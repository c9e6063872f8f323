<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>consumer</artifactId>
  <version>1</version>
  <description>A project apart from dstream's build, which depends on its installed jars.</description>

  <properties>
    <dstream.version>0.1.0-SNAPSHOT</dstream.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.dstream</groupId>
      <artifactId>transforms</artifactId>
      <version>${dstream.version}</version>
    </dependency>
    <dependency>
      <groupId>io.dstream</groupId>
      <artifactId>sinks</artifactId>
      <version>${dstream.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Puts the jars in target/dependency, for the class path or the module path. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
