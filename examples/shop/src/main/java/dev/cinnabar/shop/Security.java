package dev.cinnabar.shop;

import dev.cinnabar.commerce.Carts;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AuthenticationFailureHandler;
import org.springframework.security.web.authentication.AuthenticationSuccessHandler;
import org.springframework.security.web.authentication.SavedRequestAwareAuthenticationSuccessHandler;

/** Spring Security's defaults give each form a CSRF token, and each sign-in a new session id. */
@Configuration
class Security {
  private static final String[] OPEN_TO_GUESTS = {
    "/",
    "/products/*",
    "/cart/**",
    "/charts",
    "/stores",
    "/sign-in",
    "/sign-up",
    "/assets/*",
    "/error"
  };

  @Bean
  SecurityFilterChain filters(HttpSecurity http, SignIns signIns, Carts carts) {
    return http.authorizeHttpRequests(
            paths -> paths.requestMatchers(OPEN_TO_GUESTS).permitAll().anyRequest().authenticated())
        .authenticationManager(signIns)
        .formLogin(
            form ->
                form.loginPage("/sign-in")
                    .successHandler(keepingGuestCart(carts))
                    .failureHandler(sayingWhy()))
        .logout(out -> out.logoutUrl("/sign-out").logoutSuccessUrl("/"))
        .headers(
            all -> all.contentSecurityPolicy(csp -> csp.policyDirectives("default-src 'self'")))
        .build();
  }

  @Bean
  PasswordEncoder passwordEncoder() {
    return PasswordEncoderFactories.createDelegatingPasswordEncoder();
  }

  private static AuthenticationFailureHandler sayingWhy() {
    return (request, response, refusal) ->
        response.sendRedirect(
            refusal instanceof LockedException ? "/sign-in?wait" : "/sign-in?error");
  }

  private static AuthenticationSuccessHandler keepingGuestCart(Carts carts) {
    var goOn = new SavedRequestAwareAuthenticationSuccessHandler();
    return (request, response, customer) -> {
      carts.merge(Visitor.guest(request.getSession()).id(), customer.getName());
      goOn.onAuthenticationSuccess(request, response, customer);
    };
  }
}
