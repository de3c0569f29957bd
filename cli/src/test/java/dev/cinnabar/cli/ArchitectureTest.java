package dev.cinnabar.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.NetworkChannel;
import org.junit.jupiter.api.Test;

/** The executable holds every module, so this is where their shape is checked. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.cinnabar");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void structuresKnowNothingOfCommands() {
    classes()
        .that()
        .resideInAPackage("..engine.structure..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("..engine.structure..", "..engine.text", "java..", "org.jspecify..")
        .check(CLASSES);
  }

  @Test
  void engineOpensNoSocket() {
    for (Class<?> socket :
        new Class<?>[] {Socket.class, ServerSocket.class, NetworkChannel.class}) {
      noClasses()
          .that()
          .resideInAnyPackage("dev.cinnabar.engine..", "dev.cinnabar.lua..")
          .should()
          .dependOnClassesThat()
          .areAssignableTo(socket)
          .check(CLASSES);
    }
  }
}
