package dev.cinnabar.shop;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.coordination.RateLimiter;
import java.time.Duration;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.authentication.ProviderManager;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.core.Authentication;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.web.authentication.WebAuthenticationDetails;
import org.springframework.stereotype.Component;

/**
 * Checks a password, but only so often for one name and from one address, across all shops. An
 * attempt is counted before the check, so that many at once get no further than many in turn.
 */
@Component
class SignIns implements AuthenticationManager {
  private static final Duration PERIOD = Duration.ofMinutes(5);

  private final RateLimiter byName;
  private final RateLimiter byAddress;
  private final AuthenticationManager accounts;

  SignIns(Cinnabar cinnabar, Customers customers, PasswordEncoder passwords) {
    byName = RateLimiter.of(cinnabar, "sign-ins-by-name", 10, PERIOD);
    byAddress = RateLimiter.of(cinnabar, "sign-ins-by-address", 100, PERIOD);
    var provider = new DaoAuthenticationProvider(customers);
    provider.setPasswordEncoder(passwords);
    accounts = new ProviderManager(provider);
  }

  @Override
  public Authentication authenticate(Authentication attempt) {
    // What cannot be a name is counted as one subject, so that a form cannot make a huge key.
    String name = Customers.isName(attempt.getName()) ? attempt.getName() : "?";
    var origin = (WebAuthenticationDetails) requireNonNull(attempt.getDetails());
    String address = origin.getRemoteAddress();
    if (!byAddress.tryAcquire(address).allowed() || !byName.tryAcquire(name).allowed()) {
      throw new LockedException("Too many attempts");
    }
    Authentication customer = accounts.authenticate(attempt);
    byName.reset(name);
    return customer;
  }
}
