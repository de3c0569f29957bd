package dev.cinnabar.benchmarks.process;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UsageTest {
  @Test
  void cpuIncludesEndedChildrenWhateverTheProgramIsCalled() {
    String stat = "7 (a) b c) S 1 7 7 0 -1 4194304 91 92 93 94 1000 200 30 4 20 0 1 0 5555";
    assertThat(Usage.cpuTicks(stat)).isEqualTo(1234);
  }

  @Test
  void memoryIsTheProportionalTotalAlone() {
    String rollup = "Rss:   900 kB\nPss:   500 kB\nPss_Anon:   400 kB\nSwapPss:   7 kB\n";
    assertThat(Usage.proportionalBytes(rollup)).isEqualTo(500 * 1024);
  }
}
