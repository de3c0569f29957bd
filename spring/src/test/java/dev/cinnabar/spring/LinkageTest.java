package dev.cinnabar.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.asm.SpringAsmInfo.ASM_VERSION;

import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.Handle;
import org.springframework.asm.MethodVisitor;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/**
 * Cinnabar is compiled against new libraries, where source that looks old can bind to a new
 * overload. So every call in its class files must exist in the versions that this Boot manages.
 */
class LinkageTest {
  private static final ClassLoader LOADER = LinkageTest.class.getClassLoader();

  private record Call(String owner, String name, String descriptor) {
    boolean links() {
      try {
        Class<?> type = Class.forName(owner.replace('/', '.'), false, LOADER);
        MethodType signature = MethodType.fromMethodDescriptorString(descriptor, LOADER);
        return name.equals("<init>")
            ? Arrays.stream(type.getDeclaredConstructors())
                .anyMatch(it -> Arrays.equals(it.getParameterTypes(), signature.parameterArray()))
            : methodsOf(type).anyMatch(method -> matches(method, signature));
      } catch (ClassNotFoundException | TypeNotPresentException absent) {
        return false;
      }
    }

    private static Stream<Method> methodsOf(Class<?> type) {
      // Newer compilers name an interface as the owner of the methods of Object.
      return Stream.concat(
          Stream.of(type, Object.class).flatMap(owner -> Arrays.stream(owner.getMethods())),
          Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
              .flatMap(ancestor -> Arrays.stream(ancestor.getDeclaredMethods())));
    }

    private boolean matches(Method method, MethodType signature) {
      return method.getName().equals(name)
          && signature.equals(
              MethodType.methodType(method.getReturnType(), method.getParameterTypes()));
    }
  }

  private final Set<Call> calls = new HashSet<>();

  @Test
  void everyCallIntoALibraryExists() throws IOException {
    for (Resource file :
        new PathMatchingResourcePatternResolver()
            .getResources("classpath*:dev/cinnabar/**/*.class")) {
      ClassReader code = new ClassReader(file.getContentAsByteArray());
      if (!code.getClassName().startsWith("dev/cinnabar/testing/")) {
        code.accept(new Methods(), ClassReader.SKIP_DEBUG);
      }
    }

    assertThat(calls)
        .extracting(Call::owner)
        .contains("io/lettuce/core/RedisClient", "io/netty/bootstrap/ServerBootstrap");
    assertThat(calls).filteredOn(call -> !call.links()).isEmpty();
  }

  private void note(String owner, String name, String descriptor) {
    if (!owner.matches("(java|dev/cinnabar|\\[).*")) {
      calls.add(new Call(owner, name, descriptor));
    }
  }

  private final class Methods extends ClassVisitor {
    Methods() {
      super(ASM_VERSION);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      return new Instructions();
    }
  }

  private final class Instructions extends MethodVisitor {
    Instructions() {
      super(ASM_VERSION);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean onInterface) {
      note(owner, name, descriptor);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      for (Object argument : arguments) {
        if (argument instanceof Handle target) {
          note(target.getOwner(), target.getName(), target.getDesc());
        }
      }
    }
  }
}
