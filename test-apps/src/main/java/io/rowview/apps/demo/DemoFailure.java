package io.rowview.apps.demo;

/** Ends the demo with a message for the user and no stack trace. */
final class DemoFailure extends RuntimeException {
  DemoFailure(String message) {
    super(message);
  }
}
