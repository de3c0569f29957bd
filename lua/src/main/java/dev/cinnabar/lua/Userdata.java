package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/** An opaque value: {@code cjson.null}, or the result of {@code newproxy}. */
public final class Userdata extends Allocation {
  /** The null pointer, which stands for JSON's null. */
  public static final Userdata NULL = new Userdata(null);

  static {
    NULL.mark = PERMANENT;
  }

  final @Nullable LuaTable metatable;

  Userdata(@Nullable LuaTable metatable) {
    this.metatable = metatable;
  }

  @Override
  long survey(Census census) {
    census.add(metatable);
    return 24;
  }
}
