<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>

  <!-- These lie where they do in a checkout, so that the launcher and the manual's commands are the same in both. -->
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>bin/dstream</include>
        <include>cli/launcher/archive-classes</include>
      </includes>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>cli/launcher/functions.sh</include>
        <include>cli/launcher/jvm.options</include>
        <include>docs/**</include>
        <include>samples/data/**</include>
        <include>samples/src/main/**</include>
      </includes>
      <fileMode>0644</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/licenses</directory>
      <outputDirectory>licenses</outputDirectory>
      <!-- Naming the files leaves out the empty folders of jars that have none. -->
      <includes>
        <include>**/*LICENSE*</include>
        <include>**/*NOTICE*</include>
      </includes>
      <fileMode>0644</fileMode>
    </fileSet>
  </fileSets>

  <files>
    <file>
      <source>${project.build.directory}/THIRD-PARTY.txt</source>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <dependencySets>
    <dependencySet>
      <includes>
        <include>io.dstream:cli</include>
      </includes>
      <useProjectArtifact>false</useProjectArtifact>
      <outputFileNameMapping>dstream.jar</outputFileNameMapping>
      <fileMode>0644</fileMode>
    </dependencySet>
    <!-- Named as in the manifest of dstream.jar. -->
    <dependencySet>
      <excludes>
        <exclude>io.dstream:cli</exclude>
      </excludes>
      <useProjectArtifact>false</useProjectArtifact>
      <outputDirectory>lib</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}-${artifact.baseVersion}.jar</outputFileNameMapping>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
