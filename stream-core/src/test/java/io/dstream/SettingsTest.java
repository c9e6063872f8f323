package io.dstream;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SettingsTest {
    @Test
    void settingsAreEqualIfTheirValuesAre() {
        Settings three = Settings.defaults().withThreads(3);
        Settings same = Settings.defaults().withThreads(3);

        assertThat(three).isEqualTo(same).hasSameHashCodeAs(same).isNotEqualTo(three.withThreads(4));
    }
}
