package dev.cinnabar.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a parser its seeds and some seeded mutations of them. If the system property {@code
 * fuzz.seconds} is set, Jazzer then fuzzes it for that long, in a JVM of its own.
 */
public final class Fuzzer {
  private static final int SECONDS = Integer.getInteger("fuzz.seconds", 0);
  private static final int MUTATIONS = 200;
  private static final int[] TELLING_BYTES = {0, 1, 0x3f, 0x7f, 0x80, 0x81, 0xc3, 0xf0, 0xfe, 0xff};

  private static @Nullable FuzzTarget underJazzer;

  private Fuzzer() {}

  public static void check(Class<? extends FuzzTarget> type) throws Exception {
    try (FuzzTarget target = create(type)) {
      List<byte[]> seeds = target.seeds();
      List<byte[]> inputs = new ArrayList<>(seeds);
      Random random = new Random(1);
      for (int i = 0; i < MUTATIONS; i++) {
        inputs.add(mutate(seeds.get(i % seeds.size()), random));
      }
      assertThat(inputs.stream().map(input -> accepts(target, input)))
          .as("Some inputs are accepted, and some refused")
          .contains(true, false);
      if (SECONDS > 0) {
        runJazzer(type, seeds);
      }
    }
  }

  private static boolean accepts(FuzzTarget target, byte[] input) {
    try {
      return target.accepts(input);
    } catch (Exception | AssertionError e) {
      throw new AssertionError("The input was " + HexFormat.of().formatHex(input), e);
    }
  }

  /** A copy with up to three changes. */
  public static byte[] mutate(byte[] original, Random random) {
    byte[] bytes = original.clone();
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      int at = random.nextInt(bytes.length);
      int other = random.nextInt(bytes.length);
      switch (random.nextInt(12)) {
        case 0 -> bytes = Arrays.copyOf(bytes, at + 1);
        case 1, 2 -> {
          int length = Math.min(1 + random.nextInt(20), bytes.length - Math.max(at, other));
          System.arraycopy(bytes, other, bytes, at, length);
        }
        case 3, 4, 5 -> bytes[at] = (byte) TELLING_BYTES[random.nextInt(TELLING_BYTES.length)];
        case 6, 7 -> bytes[at] = (byte) random.nextInt();
        default -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(Byte.SIZE)));
      }
    }
    return bytes;
  }

  /** The corpus stays in the build folder, so each run goes on from the last. */
  private static void runJazzer(Class<?> type, List<byte[]> seeds)
      throws IOException, InterruptedException {
    Path folder = Path.of("target", "fuzz", type.getSimpleName()).toAbsolutePath();
    Path corpus = Files.createDirectories(folder.resolve("corpus"));
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), seeds.get(i));
    }
    Path log = folder.resolve("jazzer.log");
    Process jazzer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-Xss16m",
                "-XX:+UseSerialGC",
                // The engine catches this error, which would hide an unbounded allocation.
                "-XX:+CrashOnOutOfMemoryError",
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Fuzzer.class.getName(),
                "--target_args=" + type.getName(),
                "--instrumentation_includes=dev.cinnabar.**",
                "--instrumentation_excludes=dev.cinnabar.testing.**",
                "--custom_hook_includes=dev.cinnabar.**",
                "-max_total_time=" + SECONDS,
                "-timeout=20",
                "-print_final_stats=1",
                corpus.toString())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    assertThat(jazzer.waitFor()).as("Jazzer's exit code. Its finding is in %s", log).isZero();
    Files.readAllLines(log, ISO_8859_1).stream()
        .filter(line -> line.contains("\tDONE"))
        .forEach(line -> System.out.println(type.getSimpleName() + " " + line));
  }

  private static FuzzTarget create(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return (FuzzTarget) constructor.newInstance();
  }

  /** Jazzer calls this once. */
  public static void fuzzerInitialize(String[] arguments) throws ReflectiveOperationException {
    underJazzer = create(Class.forName(arguments[0]));
  }

  /** Jazzer calls this for each input. */
  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    Objects.requireNonNull(underJazzer).accepts(input);
  }
}
