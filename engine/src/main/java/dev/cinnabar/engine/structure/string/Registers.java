package dev.cinnabar.engine.structure.string;

import dev.cinnabar.engine.text.Bytes;

/**
 * A {@link HyperLogLog}'s registers spread out at a byte each, where unions are formed and counted.
 *
 * <p>The estimate is Otmar Ertl's improved raw estimator. It needs only the number of registers of
 * each rank, and no table of biases: two series, sigma and tau, correct for the registers that are
 * still empty and for those that are saturated.
 */
public final class Registers {
  static final int INDEX_BITS = 14;
  static final int RANK_BITS = Long.SIZE - INDEX_BITS;
  static final int COUNT = 1 << INDEX_BITS;

  /** 1 / (2 ln 2). */
  private static final double ALPHA = 0.7213475204444817;

  private static final long HIGH_BITS = 0x8080808080808080L;

  private final byte[] ranks = new byte[COUNT];

  int get(int index) {
    return ranks[index];
  }

  void raise(int index, int rank) {
    ranks[index] = (byte) Math.max(ranks[index], rank);
  }

  long getEight(int index) {
    return Bytes.getLong(ranks, index);
  }

  /** Raises eight registers at once. No rank has a byte's high bit, so it can take the borrow. */
  void raiseEight(int index, long others) {
    long own = getEight(index);
    long notLower = ((own | HIGH_BITS) - others) & HIGH_BITS;
    long keep = notLower - (notLower >>> 7);
    Bytes.putLong(ranks, index, (own & keep) | (others & ~keep));
  }

  /** The estimated number of distinct elements. */
  public long estimate() {
    int[] histogram = new int[1 << DenseRegisters.WIDTH];
    for (byte rank : ranks) {
      histogram[rank]++;
    }
    double sum = COUNT * tau(1 - (double) histogram[RANK_BITS + 1] / COUNT);
    for (int rank = RANK_BITS; rank > 0; rank--) {
      sum = (sum + histogram[rank]) / 2;
    }
    sum += COUNT * sigma((double) histogram[0] / COUNT);
    return Math.round(ALPHA * COUNT * COUNT / sum);
  }

  /** x plus the sum over k from 1 of 2^(k-1) x^(2^k). It overflows to infinity at 1. */
  private static double sigma(double x) {
    double sum = x;
    double power = x * x;
    for (double weight = 1; sum + weight * power > sum; weight *= 2) {
      sum += weight * power;
      power *= power;
    }
    return sum;
  }

  /** A third of: 1 - x, less the sum over k from 1 of 2^-k (1 - x^(2^-k))^2. */
  private static double tau(double x) {
    if (x == 0) {
      return 0;
    }
    double sum = 1 - x;
    double root = x;
    for (double weight = 0.5; ; weight /= 2) {
      root = Math.sqrt(root);
      double next = sum - (1 - root) * (1 - root) * weight;
      if (next == sum) {
        return sum / 3;
      }
      sum = next;
    }
  }
}
