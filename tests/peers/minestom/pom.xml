<!-- `mvn -q -f tests/peers/minestom` copies the jars to target/dependency. jars.sha256 pins them. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>aiplayer</groupId>
  <artifactId>minestom-peer</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>net.minestom</groupId>
      <artifactId>minestom</artifactId>
      <version>2026.08.28-26.2</version>
    </dependency>
    <!-- Without a logger, Minestom's warnings of bytes left over would go nowhere. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>2.0.18</version>
    </dependency>
  </dependencies>
  <build>
    <defaultGoal>org.apache.maven.plugins:maven-dependency-plugin:2.8:copy-dependencies</defaultGoal>
  </build>
</project>
