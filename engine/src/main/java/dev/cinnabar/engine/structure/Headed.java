package dev.cinnabar.engine.structure;

/** A {@link HashTable} entry that is more than one array. Its key is at the start of its head. */
public abstract class Headed {
  private final byte[] head;

  protected Headed(byte[] head) {
    this.head = head;
  }

  /** The array that starts with the {@link Prefixed} key of any entry. */
  public static byte[] head(Object entry) {
    return entry instanceof byte[] array ? array : ((Headed) entry).head;
  }
}
