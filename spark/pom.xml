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

  <artifactId>spark</artifactId>
  <description>The same steps and files on Apache Spark.</description>

  <properties>
    <internal>false</internal>
    <legacyMode>true</legacyMode>
    <!-- The Spark that the tests run on. The jar is the same for all. -->
    <spark.version>4.3.0</spark.version>
    <spark.scala>2.13</spark.scala>
    <spark.bundle>${project.build.directory}/dstream-spark.jar</spark.bundle>
  </properties>

  <dependencies>
    <!-- The oldest that we support, so that nothing newer is called. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <version>3.5.10</version>
      <scope>provided</scope>
      <!-- Or the bundle would get Spark's old versions of what commons-compress needs. -->
      <exclusions>
        <exclusion>
          <groupId>org.apache.commons</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>commons-codec</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.dstream</groupId>
      <artifactId>transforms</artifactId>
    </dependency>
    <dependency>
      <groupId>io.dstream</groupId>
      <artifactId>sinks</artifactId>
    </dependency>
    <dependency>
      <groupId>io.dstream</groupId>
      <artifactId>stats</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Spark's own jars share packages, and so cannot be modules. This jar therefore has only a module's name. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>io.dstream.spark</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The tests need the bundle, so Failsafe runs them all. -->
          <skip>true</skip>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${spark.bundle}</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <!-- Native code is bound to the names of its classes, so these three are Spark's own. -->
              <artifactSet>
                <excludes>
                  <exclude>at.yawk.lz4:lz4-java</exclude>
                  <exclude>com.github.luben:zstd-jni</exclude>
                  <exclude>org.xerial.snappy:snappy-java</exclude>
                </excludes>
              </artifactSet>
              <!-- Spark's jars come first on a cluster, and hold other versions of these. -->
              <relocations>
                <relocation>
                  <pattern>com.fasterxml.jackson.core</pattern>
                  <shadedPattern>io.dstream.shaded.jackson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.univocity</pattern>
                  <shadedPattern>io.dstream.shaded.univocity</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons</pattern>
                  <shadedPattern>io.dstream.shaded.commons</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.parquet.format</pattern>
                  <shadedPattern>io.dstream.shaded.parquet.format</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.dhatim</pattern>
                  <shadedPattern>io.dstream.shaded.dhatim</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.github.rzymek</pattern>
                  <shadedPattern>io.dstream.shaded.rzymek</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.tukaani</pattern>
                  <shadedPattern>io.dstream.shaded.tukaani</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>shaded.parquet</pattern>
                  <shadedPattern>io.dstream.shaded.parquet</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <!-- These would keep their old names. -->
                    <exclude>META-INF/services/com.fasterxml.*</exclude>
                    <exclude>META-INF/versions/*/com/fasterxml/**</exclude>
                    <exclude>META-INF/versions/*/org/tukaani/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Multi-Release>true</Multi-Release>
                  </manifestEntries>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The tests see what a job does: the bundle, and the jars of one Spark in the versions that it chose. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <classesDirectory>${spark.bundle}</classesDirectory>
          <classpathDependencyScopeExclude>compile</classpathDependencyScopeExclude>
          <additionalClasspathDependencies>
            <additionalClasspathDependency>
              <groupId>org.apache.spark</groupId>
              <artifactId>spark-sql_${spark.scala}</artifactId>
              <version>${spark.version}</version>
            </additionalClasspathDependency>
          </additionalClasspathDependencies>
          <argLine>@${project.basedir}/jvm.options -Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_HOME>${project.build.directory}/spark-${spark.version}_${spark.scala}</SPARK_HOME>
            <SPARK_SCALA_VERSION>${spark.scala}</SPARK_SCALA_VERSION>
          </environmentVariables>
          <systemPropertyVariables>
            <bundle>${spark.bundle}</bundle>
            <sparkVersion>${spark.version}</sparkVersion>
            <testClasses>${project.build.testOutputDirectory}</testClasses>
          </systemPropertyVariables>
        </configuration>
        <!-- A JVM holds one session, so the local one and the cluster each have their own. -->
        <executions>
          <execution>
            <id>local</id>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
            <configuration>
              <summaryFile>${project.build.directory}/failsafe-reports/local-summary.xml</summaryFile>
              <includes>
                <include>**/*Test.java</include>
              </includes>
            </configuration>
          </execution>
          <execution>
            <id>cluster</id>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>test-dependencies</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>io.dstream</groupId>
          <artifactId>testing</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
