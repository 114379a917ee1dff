package io.rowview.apps.fork;

import io.rowview.apps.harness.Await;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;

/** A process that an app starts, and that answers HTTP on the loopback address. */
public record Server(Process process, String name, int port) implements AutoCloseable {
  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Its output goes to a log of this name in the working folder. */
  public static Server start(ProcessBuilder command, String name, int port) throws IOException {
    command.redirectErrorStream(true).redirectOutput(Build.work().resolve(name + ".log").toFile());
    return new Server(command.start(), name, port);
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  public void awaitPage(String path) {
    Await.until(name + " serves " + path, () -> answers(path));
  }

  private boolean answers(String path) throws InterruptedException {
    if (!process.isAlive()) {
      throw new AssertionError(name + " has ended; see its log in " + Build.work());
    }
    Thread.sleep(200);
    try {
      HttpURLConnection page =
          (HttpURLConnection) URI.create(url() + path).toURL().openConnection(Proxy.NO_PROXY);
      return page.getResponseCode() == HttpURLConnection.HTTP_OK;
    } catch (IOException notYetListening) {
      return false;
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
