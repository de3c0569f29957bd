package dev.cinnabar.shop;

import java.math.BigDecimal;
import java.time.Instant;

record Order(String id, String customer, Status status, BigDecimal total, Instant placed) {
  enum Status {
    UNPAID,
    PAID,
    CANCELLED
  }
}
