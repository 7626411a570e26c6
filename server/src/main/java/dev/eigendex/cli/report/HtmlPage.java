package dev.eigendex.cli.report;

import com.google.common.html.HtmlEscapers;
import dev.eigendex.Settings;
import dev.eigendex.cli.output.Text;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** One HTML page that runs no script and loads nothing. All text put into it is escaped. */
final class HtmlPage {
  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <style>
      :root { color-scheme: light dark; --rule: #8884; --line0: #2a7ad4; --line1: #dd7420 }
      body { font: 15px/1.5 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
      h2 { font-size: 1.1rem; margin: 2rem 0 .5rem }
      table { border-collapse: collapse; font-variant-numeric: tabular-nums }
      th, td { text-align: left; padding: .3rem 2rem .3rem 0; border-bottom: 1px solid var(--rule) }
      .charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(21rem, 1fr)); gap: 0 1.5rem }
      svg { font-size: 12px; fill: currentColor }
      </style>
      """;

  private final StringBuilder html = new StringBuilder(HEAD);

  HtmlPage(String title) {
    element("title", title + " - Eigendex").element("h1", title);
  }

  /** How every page starts, by which an earlier one is known. */
  static byte[] start() {
    return HEAD.substring(0, HEAD.indexOf("body")).getBytes(StandardCharsets.UTF_8);
  }

  HtmlPage text(String text) {
    return element("p", text);
  }

  HtmlPage settings(Settings settings) {
    return text(
        "Features: %s. Method: %s. Components: %s. Frame: %s. Crop: %s. False accepts allowed: %s."
            .formatted(
                Text.word(settings.features()),
                settings.method(),
                settings.components(),
                settings.frame(),
                Text.word(settings.crop()),
                settings.falseAccept()));
  }

  /** Adds a table under a heading, unless it is empty. */
  HtmlPage table(String heading, ReportTable grid) {
    if (!grid.rows().isEmpty()) {
      element("h2", heading);
      html.append("<table>\n");
      row("th", grid.header());
      grid.rows().forEach(cells -> row("td", cells));
      html.append("</table>\n");
    }
    return this;
  }

  HtmlPage charts(Chart... charts) {
    html.append("<div class=\"charts\">\n");
    for (Chart chart : charts) {
      html.append("<section>");
      element("h2", chart.title());
      html.append(chart.svg()).append("</section>\n");
    }
    html.append("</div>\n");
    return this;
  }

  String html() {
    return html.toString();
  }

  static String escape(String text) {
    return HtmlEscapers.htmlEscaper().escape(Text.printable(text));
  }

  private void row(String tag, List<String> cells) {
    html.append("<tr>");
    cells.forEach(cell -> element(tag, cell));
    html.append("</tr>\n");
  }

  private HtmlPage element(String tag, String text) {
    html.append("<%s>%s</%s>".formatted(tag, escape(text), tag));
    return this;
  }
}
