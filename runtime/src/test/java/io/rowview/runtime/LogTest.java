package io.rowview.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LogTest {
  @Test
  void aPathCannotStartALineOrSteerATerminal() {
    assertThat(Log.printable("/é\n\u001b[2J\u202e%n${x}"))
        .isEqualTo("/é\\u000a\\u001b[2J\\u202e%n${x}");
  }
}
