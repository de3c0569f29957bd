package dev.cinnabar.shop;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Repository;

/** The accounts of the database. */
@Repository
class Customers implements UserDetailsService {
  private final JdbcClient sql;
  private final PasswordEncoder passwords;

  Customers(JdbcClient sql, PasswordEncoder passwords) {
    this.sql = sql;
    this.passwords = passwords;
  }

  static boolean isName(String text) {
    return text.matches("[a-z0-9]{2,20}");
  }

  /**
   * @throws DuplicateKeyException if the name is taken
   */
  void add(String name, String password) {
    sql.sql("insert into customers values (?, ?)")
        .params(name, passwords.encode(password))
        .update();
  }

  boolean exists(String name) {
    return sql.sql("select 1 from customers where name = ?")
        .param(name)
        .query()
        .optionalValue()
        .isPresent();
  }

  @Override
  public UserDetails loadUserByUsername(String name) {
    return sql.sql("select password_hash from customers where name = ?")
        .param(name)
        .query(String.class)
        .optional()
        .map(hash -> User.withUsername(name).password(hash).build())
        .orElseThrow(() -> new UsernameNotFoundException("No such account"));
  }
}
