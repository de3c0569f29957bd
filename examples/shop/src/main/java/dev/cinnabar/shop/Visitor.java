package dev.cinnabar.shop;

import jakarta.servlet.http.HttpSession;
import java.util.UUID;

/**
 * Whoever makes a request.
 *
 * @param id a customer's name, or for a guest a string that no name can be
 */
record Visitor(String id, boolean signedIn) {
  /** The id is kept in the session, so it outlasts the change of session id at sign-in. */
  static Visitor guest(HttpSession session) {
    if (session.getAttribute("guest") == null) {
      session.setAttribute("guest", "guest:" + UUID.randomUUID());
    }
    return new Visitor((String) session.getAttribute("guest"), false);
  }
}
