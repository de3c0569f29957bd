package dev.cinnabar.shop;

import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.server.ResponseStatusException;

/** The orders of the database. */
@Repository
class Orders {
  private final JdbcClient sql;

  Orders(JdbcClient sql) {
    this.sql = sql;
  }

  @Transactional
  void add(String id, String customer, List<Line> lines) {
    sql.sql("insert into orders (id, customer, total) values (?, ?, ?)")
        .params(id, customer, Line.sum(lines))
        .update();
    for (Line line : lines) {
      sql.sql("insert into order_lines values (?, ?, ?, ?, ?)")
          .params(id, line.product(), line.name(), line.price(), line.quantity())
          .update();
    }
  }

  /** Changes nothing unless the order is unpaid. */
  void close(String id, Order.Status status) {
    sql.sql("update orders set status = ? where id = ? and status = 'UNPAID'")
        .params(status.name(), id)
        .update();
  }

  /** Another customer's order is as absent as one that never was. */
  Order get(String customer, String id) {
    return sql.sql("select * from orders where customer = ? and id = ?")
        .params(customer, id)
        .query(Order.class)
        .optional()
        .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
  }

  List<Order> of(String customer) {
    return sql.sql("select * from orders where customer = ? order by placed desc")
        .param(customer)
        .query(Order.class)
        .list();
  }

  List<Order> unpaid() {
    return sql.sql("select * from orders where status = 'UNPAID'").query(Order.class).list();
  }

  List<Line> lines(String id) {
    return sql.sql("select * from order_lines where order_id = ? order by name")
        .param(id)
        .query(Line.class)
        .list();
  }

  long unitsSold(String product) {
    return sql.sql(
            """
            select coalesce(sum(quantity), 0) from order_lines join orders on id = order_id
            where product = ? and status = 'PAID'
            """)
        .param(product)
        .query(Long.class)
        .single();
  }
}
