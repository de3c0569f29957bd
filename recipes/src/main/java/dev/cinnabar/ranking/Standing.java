package dev.cinnabar.ranking;

/**
 * A member's place on a {@link Leaderboard} or in {@link Trending}.
 *
 * @param rank 1 for the leader. No two members share one
 */
public record Standing(long rank, String member, double score) {}
