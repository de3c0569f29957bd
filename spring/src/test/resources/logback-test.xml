<configuration>
  <include resource="org/springframework/boot/logging/logback/defaults.xml"/>
  <include resource="org/springframework/boot/logging/logback/console-appender.xml"/>
  <logger name="dev.cinnabar.Cinnabar" level="INFO"/>
  <!-- It warns of each start that a test expects to fail. -->
  <logger name="org.springframework.context.annotation" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="CONSOLE"/>
  </root>
</configuration>
