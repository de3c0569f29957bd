package dev.cinnabar.shop;

import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.social.Feeds;
import dev.cinnabar.social.Post;
import dev.cinnabar.spring.RateLimited;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Customers' tasting notes. Their text is in the database, and only their ids are in the feeds. */
@Repository
class Notes {
  record Note(String id, String author, String text, Instant posted) {}

  private final JdbcClient sql;
  private final Feeds feeds;

  Notes(JdbcClient sql, Feeds feeds) {
    this.sql = sql;
    this.feeds = feeds;
  }

  @RateLimited(name = "notes", key = "#author", limit = 10, period = "1m")
  void add(String author, String text) {
    String id = UUID.randomUUID().toString();
    sql.sql("insert into notes (id, author, text) values (?, ?, ?)")
        .params(id, author, text)
        .update();
    feeds.add(author, id);
  }

  Page<Note> forReader(String reader, Cursor cursor) {
    return load(feeds.inbox(reader, cursor));
  }

  Page<Note> byAuthor(String author, Cursor cursor) {
    return load(feeds.timeline(author, cursor));
  }

  void refillFeeds() {
    feeds.refill(sql.sql("select author, id, posted as time from notes").query(Post.class).list());
  }

  private Page<Note> load(Page<Post> posts) {
    List<Note> notes =
        sql.sql("select * from notes where id in (:ids) order by posted desc")
            .param("ids", posts.map(Post::id).items())
            .query(Note.class)
            .list();
    return new Page<>(notes, posts.next());
  }
}
