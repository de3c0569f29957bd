package dev.cinnabar.console.doctor;

import dev.cinnabar.console.doctor.Report.Finding;
import dev.cinnabar.console.doctor.Report.Severity;
import dev.cinnabar.console.inspect.Refusals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What checks write down for a report. */
final class Notes {
  final List<Finding> findings = new ArrayList<>();
  final Map<String, Double> measures = new LinkedHashMap<>();
  final Set<String> notChecked = new LinkedHashSet<>();

  Notes copy() {
    Notes copy = new Notes();
    copy.findings.addAll(findings);
    copy.measures.putAll(measures);
    copy.notChecked.addAll(notChecked);
    return copy;
  }

  void find(Severity severity, String title, List<String> evidence, String advice) {
    findings.add(new Finding(severity, title, evidence, advice));
  }

  void measure(Measure measure, double value) {
    measures.put(measure.toString(), value);
  }

  /** Empty, with a note of why, if the store refuses. */
  <T> Optional<T> ask(String subject, Supplier<T> question) {
    return Refusals.unlessRefused(question, reason -> notChecked.add(subject + ": " + reason));
  }
}
