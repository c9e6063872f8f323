<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.dstream</groupId>
    <artifactId>dstream-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>distribution</artifactId>
  <packaging>pom</packaging>
  <description>The command as an archive that needs only a JRE.</description>

  <dependencies>
    <dependency>
      <groupId>io.dstream</groupId>
      <artifactId>cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>dstream-${project.version}</finalName>
    <plugins>
      <!-- Lists the libraries in the archive, and fails on a licence that is missing or not among those below. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <version>2.7.1</version>
        <executions>
          <execution>
            <goals>
              <goal>add-third-party</goal>
            </goals>
            <configuration>
              <acceptPomPackaging>true</acceptPomPackaging>
              <force>true</force>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <excludedGroups>io\.dstream</excludedGroups>
              <excludeTransitiveDependencies>false</excludeTransitiveDependencies>
              <excludedScopes>test,provided</excludedScopes>
              <failOnMissing>true</failOnMissing>
              <failOnBlacklist>true</failOnBlacklist>
              <includedLicenses>Apache-2.0|MIT|0BSD|BSD-2-Clause|BSD-3-Clause</includedLicenses>
              <!-- The first name of each stands for the others. -->
              <licenseMerges>
                <merge>Apache-2.0|Apache 2|Apache License V2.0|Apache License, Version 2.0</merge>
                <merge>Apache-2.0|The Apache License, Version 2.0|The Apache Software License, Version 2.0</merge>
                <merge>Apache-2.0|The Apache Software License, version 2.0</merge>
                <merge>MIT|MIT License|The MIT License</merge>
                <merge>BSD-2-Clause|BSD 2-Clause License</merge>
                <merge>BSD-3-Clause|3-Clause BSD License</merge>
              </licenseMerges>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>licence-texts</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>io.dstream</excludeGroupIds>
              <includes>**/*LICENSE*,**/*NOTICE*</includes>
              <useSubDirectoryPerArtifact>true</useSubDirectoryPerArtifact>
              <stripType>true</stripType>
              <outputDirectory>${project.build.directory}/licenses</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>archive.xml</descriptor>
              </descriptors>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <recompressZippedFiles>false</recompressZippedFiles>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
