package dev.cinnabar.shop;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import dev.cinnabar.cache.Cache;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.web.server.ResponseStatusException;

/** The products of the database, read through a cache. */
@Repository
class Catalog {
  private final JdbcClient sql;
  private final Cache<Product> cache;

  Catalog(JdbcClient sql, Cache<Product> cache) {
    this.sql = sql;
    this.cache = cache;
  }

  Product get(String id) {
    return getAll(List.of(id)).stream()
        .findFirst()
        .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
  }

  /** Those that exist, in the order given. One query loads all that the cache lacks. */
  List<Product> getAll(Collection<String> ids) {
    return List.copyOf(cache.getAll(ids, this::load).values());
  }

  List<Product> all() {
    return sql.sql("select * from products order by origin, name desc").query(Product.class).list();
  }

  private Map<String, Product> load(Collection<String> ids) {
    return sql
        .sql("select * from products where id in (:ids)")
        .param("ids", ids)
        .query(Product.class)
        .list()
        .stream()
        .collect(toMap(Product::id, identity()));
  }
}
