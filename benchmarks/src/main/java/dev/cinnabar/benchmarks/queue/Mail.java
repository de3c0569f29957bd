package dev.cinnabar.benchmarks.queue;

/** What the queues carry. */
record Mail(String to, String subject) {
  static Mail to(String id) {
    return new Mail(id + "@example.com", "Your order has shipped");
  }
}
