package io.minke.cli;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Public things, such as a function, and what is promised of each. As text, each is one line. */
final class Promises {
    private static final String SEPARATOR = " | ";

    private final Map<String, Set<String>> bySubject = new TreeMap<>();
    private final Set<String> kept = new HashSet<>();

    void add(String subject, String... details) {
        bySubject.computeIfAbsent(subject, unused -> new LinkedHashSet<>()).addAll(List.of(details));
        List.of(details).forEach(detail -> imply(subject, detail));
    }

    /** A weaker promise that is kept too, though it need not be written down. */
    void imply(String subject, String detail) {
        kept.add(subject + SEPARATOR + detail);
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        bySubject.forEach((subject, details) ->
                lines.add(details.isEmpty() ? subject : subject + SEPARATOR + String.join(SEPARATOR, details)));
        return lines;
    }

    List<String> lostFrom(List<String> earlierLines) {
        List<String> lost = new ArrayList<>();
        for (String line : earlierLines) {
            List<String> parts = List.of(line.split(Pattern.quote(SEPARATOR)));
            String subject = parts.get(0);
            if (bySubject.containsKey(subject)) {
                parts.stream()
                        .skip(1)
                        .map(detail -> subject + SEPARATOR + detail)
                        .filter(promise -> !kept.contains(promise))
                        .forEach(lost::add);
            } else {
                lost.add(subject);
            }
        }
        return lost;
    }
}
