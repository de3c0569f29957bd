package dev.cinnabar.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.cinnabar.lua.library.Libraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpecializerTest {
  private static final String SUM =
      "local sum = 0 for i = 1, %d do if i %% 2 == 0 then sum = sum + i * %d end end return sum";

  /** Has every kind of code that has parts. */
  private static final String EVERYTHING =
      """
      local list, count = {1, [3] = 2, unpack({})}, 0
      local function bump() count = count + 1 return count end
      local a, b = bump()
      g, list.x, list[2] = -a, #list .. '', (bump())
      while count < 3 and not b do bump() end
      repeat count = count + bump() until count ~= 0
      for i = 1, 2 do if i == 1 then bump() elseif i == 2 then break end end
      for _, v in ipairs(list) do if v then a = a + v end end
      return a .. list.x:rep(1, 2, 3, 4) .. list[g + 2] .. count
      """;

  private final LuaState state = Libraries.newState(Limits.DEFAULT);

  @Test
  void everyKindOfCodeCanBeCopied() {
    Object expected = Scripts.run(state, EVERYTHING);
    state.specializer = new Specializer(1, 1000, 1000);
    Closure script = (Closure) Scripts.compile(state, EVERYTHING);
    assertThat(state.call(script)).isEqualTo(expected);
    assertThat(script.prototype.body().code().getClass().isHidden()).isTrue();
  }

  @Test
  void classesAreNotReadFromAJarThatWasReplaced(@TempDir Path directory) throws IOException {
    Path jar = Files.createFile(directory.resolve("lua.jar"));
    ClassFiles files = new ClassFiles(jar.toFile());
    assertThat(files.read(Flow.If.class)).startsWith(0xca, 0xfe, 0xba, 0xbe);
    Files.setLastModifiedTime(jar, FileTime.fromMillis(1_000_000_000_000L));
    assertThatIOException().isThrownBy(() -> files.read(Flow.If.class));
  }

  @Test
  void coldCodeIsLeftAlone() {
    state.specializer = new Specializer(100, 1000, 1000);
    assertThat(Scripts.run(state, SUM.formatted(99, 1))).isEqualTo(2450.0);
    assertThat(state.specializer.copies()).isZero();
  }

  @Test
  void aRunningLoopIsSpecializedAFewClassesAtATime() {
    state.specializer = new Specializer(100, 1, 1000);
    assertThat(Scripts.run(state, SUM.formatted(100, 1))).isEqualTo(2550.0);
    assertThat(state.specializer.copies()).isEqualTo(1);
    assertThat(Scripts.run(state, SUM.formatted(200, 1))).isEqualTo(10_100.0);
    assertThat(state.specializer.copies()).isEqualTo(6);
  }

  @Test
  void scriptsOfOneShapeShareClassesButNotConstants() {
    state.specializer = new Specializer(10, 1000, 1000);
    assertThat(Scripts.run(state, SUM.formatted(100, 1))).isEqualTo(2550.0);
    int copies = state.specializer.copies();
    assertThat(Scripts.run(state, SUM.formatted(100, 2))).isEqualTo(5100.0);
    assertThat(state.specializer.copies()).isPositive().isEqualTo(copies);
  }

  @Test
  void codeRunsAsItIsWhenTheCopiesAreUsedUp() {
    state.specializer = new Specializer(10, 1000, 3);
    assertThat(Scripts.run(state, SUM.formatted(1000, 1))).isEqualTo(250_500.0);
    assertThat(state.specializer.copies()).isEqualTo(3);
  }
}
