package io.dstream.cli.database;

import io.dstream.cli.fixture.InFolder;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests on several kinds of database. They run in a zone that skips 02:30 on 2021-03-28. */
abstract class WithDatabases extends InFolder {
    private final TimeZone zone = TimeZone.getDefault();

    @BeforeEach
    void leaveUtc() {
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
    }

    @AfterEach
    void restoreZone() {
        TimeZone.setDefault(zone);
    }

    TestDatabase empty(TestDatabase.Kind kind) throws Exception {
        return TestDatabase.empty(kind, folder);
    }

    /** Runs a check on an empty database, and on MariaDB with each driver. */
    void on(TestDatabase.Kind kind, Check check) throws Exception {
        check.run(empty(kind));
        if (kind == TestDatabase.Kind.MARIADB) {
            check.run(empty(TestDatabase.Kind.MYSQL));
        }
    }

    interface Check {
        void run(TestDatabase database) throws Exception;
    }
}
