package dev.cinnabar.engine.dispatch;

/** The versions that the engine reports. */
public final class Version {
  /** The Redis that it answers as. Clients choose their commands by this. */
  public static final String REDIS = "7.4.0";

  public static final String CINNABAR = "0.1.0";

  private Version() {}
}
