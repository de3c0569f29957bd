package dev.cinnabar.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.Engine;
import java.util.List;
import org.junit.jupiter.api.Test;

class BindAddressTest {
  @Test
  void wildcardOfIpv6ComesFirstAndCoversThatOfIpv4() {
    List<BindAddress> addresses = BindAddress.parse("* -::*");
    assertThat(addresses)
        .containsExactly(new BindAddress("::", true), new BindAddress("0.0.0.0", false));
    assertThat(addresses.get(0).covers(addresses.get(1))).isTrue();
    assertThat(addresses.get(1).covers(addresses.get(0))).isFalse();
  }

  @Test
  void optionalAddressIsSkippedIfMissingButNotIfItsPortIsBusy() {
    try (Engine engine = Engine.builder().set("bind", "-[no-address] -127.0.0.1").start();
        Server server = Server.start(engine, 0)) {
      assertThat(server.addresses()).hasSize(1);
      assertThatThrownBy(() -> Server.start(engine, server.port()))
          .hasMessageStartingWith("Cannot listen on 127.0.0.1:" + server.port());
    }
  }
}
