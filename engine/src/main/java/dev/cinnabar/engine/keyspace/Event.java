package dev.cinnabar.engine.keyspace;

/** What happened to a key, by the name that keyspace notifications give it. */
public record Event(Group group, String name) {
  public static final Event DEL = Group.GENERIC.event("del");
  public static final Event EXPIRE = Group.GENERIC.event("expire");
  public static final Event PERSIST = Group.GENERIC.event("persist");
  public static final Event EXPIRED = Group.EXPIRED.event("expired");
  public static final Event EVICTED = Group.EVICTED.event("evicted");
  public static final Event SET = Group.STRING.event("set");
  static final Event FIELDS_EXPIRED = Group.HASH.event("hexpired");
  static final Event NEW = Group.NEW.event("new");
  static final Event MISS = Group.MISS.event("keymiss");

  /** The classes of {@code notify-keyspace-events}, with their letters. */
  public enum Group {
    GENERIC('g'),
    STRING('$'),
    LIST('l'),
    SET('s'),
    HASH('h'),
    ZSET('z'),
    EXPIRED('x'),
    EVICTED('e'),
    STREAM('t'),
    MODULE('d'),
    NEW('n'),
    MISS('m');

    private final char letter;

    Group(char letter) {
      this.letter = letter;
    }

    public char letter() {
      return letter;
    }

    public Event event(String name) {
      return new Event(this, name);
    }
  }
}
