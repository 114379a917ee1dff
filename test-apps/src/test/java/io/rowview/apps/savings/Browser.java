package io.rowview.apps.savings;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rowview.apps.fork.Server;
import io.rowview.apps.harness.Spark;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A headless Chromium that can reach only this machine, by way of its WebDriver. */
final class Browser implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpClient http =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();
  private final Server driver;
  private final String session;

  Browser() throws Exception {
    int port = Server.freePort();
    driver =
        Server.start(new ProcessBuilder("chromedriver", "--port=" + port), "chromedriver", port);
    driver.awaitPage("/status");
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-sync",
                "--no-first-run",
                "--no-proxy-server",
                "--disable-background-networking",
                "--disable-component-update",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"));
    if (System.getProperty("user.name").equals("root")) {
      // Chromium refuses to start as root with its sandbox.
      flags.add("--no-sandbox");
    }
    Object wanted = Map.of("alwaysMatch", Map.of("goog:chromeOptions", Map.of("args", flags)));
    session =
        "/session/"
            + send("POST", "/session", Map.of("capabilities", wanted)).get("sessionId").asText();
  }

  void open(String url, int width) throws Exception {
    Object screen = Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false);
    send(
        "POST",
        session + "/goog/cdp/execute",
        Map.of("cmd", "Emulation.setDeviceMetricsOverride", "params", screen));
    send("POST", session + "/url", Map.of("url", url));
  }

  void click(String xpath) throws Exception {
    send("POST", element(xpath) + "/click", Map.of());
  }

  void type(String xpath, String text) throws Exception {
    send("POST", element(xpath) + "/value", Map.of("text", text));
  }

  /** What a user sees of each of these elements that is shown. */
  List<String> texts(String selector) throws Exception {
    List<String> texts = new ArrayList<>();
    evaluate(
            "[...document.querySelectorAll('%s')].filter(e => e.checkVisibility()).map(e => e.innerText)"
                .formatted(selector))
        .forEach(text -> texts.add(text.asText()));
    return texts;
  }

  String text() throws Exception {
    return texts("body").get(0);
  }

  JsonNode evaluate(String expression) throws Exception {
    return send(
        "POST",
        session + "/execute/sync",
        Map.of("script", "return " + expression, "args", List.of()));
  }

  /** Leaves a picture in the working folder. */
  void photograph(String name) throws Exception {
    Files.write(
        Spark.WORK.resolve(name + ".png"),
        send("GET", session + "/screenshot", null).binaryValue());
  }

  private String element(String xpath) throws Exception {
    return session
        + "/element/"
        + send("POST", session + "/element", Map.of("using", "xpath", "value", xpath))
            .elements()
            .next()
            .asText();
  }

  private JsonNode send(String method, String path, Object body)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(driver.url() + path))
            .timeout(Duration.ofMinutes(2))
            .method(
                method,
                body == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))
            .build();
    HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JSON.readTree(response.body()).get("value");
  }

  @Override
  public void close() {
    driver.process().descendants().forEach(ProcessHandle::destroyForcibly);
    driver.close();
  }
}
