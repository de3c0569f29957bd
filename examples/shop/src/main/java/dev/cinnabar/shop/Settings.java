package dev.cinnabar.shop;

import java.time.Duration;
import java.time.ZoneId;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * @param timeToPay how long an unpaid order holds its stock
 * @param zone where the shop's days end at midnight
 */
@ConfigurationProperties("shop")
record Settings(Duration timeToPay, ZoneId zone) {}
