package dev.cinnabar.console;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.cinnabar.Primary;
import dev.cinnabar.console.view.Board;
import dev.cinnabar.console.view.Branch;
import dev.cinnabar.console.view.Catalogue;
import dev.cinnabar.console.view.HeldLocks;
import dev.cinnabar.console.view.Jobs;
import dev.cinnabar.console.view.KeyView;
import dev.cinnabar.console.view.Overview;
import dev.cinnabar.console.view.Retention;
import dev.cinnabar.console.view.Transcript;
import dev.cinnabar.messaging.JobAdmin;
import java.util.List;
import java.util.function.Function;

/** What the pages may ask for. Whatever changes something is a POST. */
final class Api {
  record Route(String method, Function<Request, Object> answer) {}

  record Session(String user, String token, List<String> nodes) {}

  private Api() {}

  static Route route(String name) {
    return switch (name) {
      case "session" -> get(Api::session);
      case "session/end" -> post(r -> r.login.signOut());
      case "overview" -> get(r -> Overview.of(r.store()));
      case "tree" -> get(r -> Branch.under(r.store(), r.bytes("prefix"), r.optional("from")));
      case "search" -> get(r -> Branch.matching(r.store(), r.bytes("glob"), r.optional("from")));
      case "key" ->
          get(r -> KeyView.of(r.store(), r.bytes("key"), r.optional("from"), r.optional("form")));
      case "command" ->
          post(
              r ->
                  Transcript.run(
                      r.store(), r.optional("node"), r.required("line"), r.fromThisMachine));
      case "recipes" -> get(r -> Catalogue.of(r.store(), r.optional("from")));
      case "jobs" ->
          get(
              r ->
                  Jobs.of(
                      JobAdmin.of(r.store(), r.required("name")),
                      r.required("state"),
                      r.optional("from")));
      case "jobs/act" ->
          post(
              r ->
                  Jobs.act(
                      JobAdmin.of(r.storeToChange(), r.required("name")),
                      r.required("action"),
                      r.optional("id")));
      case "locks" ->
          get(r -> HeldLocks.of(r.store(), r.namespace(), r.required("name"), r.optional("from")));
      case "board" -> get(r -> Board.of(r.store(), r.required("name"), r.optional("from")));
      case "board/roll" -> post(r -> Board.of(r.storeToChange(), r.required("name"), ""));
      case "retention" -> get(r -> Retention.of(r.store(), r.required("name")));
      case "doctor" -> get(r -> r.examination().status());
      case "doctor/start" -> post(r -> r.examination().start(r.store()));
      case "doctor/stop" -> post(r -> r.examination().stop());
      default -> throw new Rejection(HTTP_NOT_FOUND, "There is no such address");
    };
  }

  private static Route get(Function<Request, Object> answer) {
    return new Route("GET", answer);
  }

  private static Route post(Function<Request, Object> answer) {
    return new Route("POST", answer);
  }

  private static Session session(Request request) {
    return new Session(
        request.login.credentials.user(),
        request.login.token,
        request.store().primaries().stream().map(Primary::name).toList());
  }
}
