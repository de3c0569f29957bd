package dev.cinnabar.cli;

import java.util.List;
import java.util.Set;

/** The entry point. */
public final class Main {
  private static final Set<String> QUESTIONS = Set.of("-h", "--help", "-v", "-V", "--version");

  private Main() {}

  /** A server starts without picocli, which knows no directives and would delay the first reply. */
  public static void main(String[] args) {
    if (args.length == 0 || !args[0].equals("serve")) {
      System.exit(Commands.run(args));
    }
    List<String> rest = List.of(args).subList(1, args.length);
    if (!rest.isEmpty() && QUESTIONS.contains(rest.get(0))) {
      System.exit(Commands.run("serve", rest.get(0)));
    }
    System.exit(new Serve().run(rest));
  }
}
