package io.dstream.cli.tables;

import io.dstream.cli.fixture.InFolder;
import org.junit.jupiter.api.Test;

class WindowCommandsTest extends InFolder {
    @Test
    void optionsReachTheirSteps() {
        shell.write("a.csv", "g,t,v\na,1,1\nb,2,\na,3,\na,7,4\n");
        shell.write("b.csv", "g,at,p\na,3,x\na,4,y\n");

        assertPrints(
                "read a.csv then window 'n = count()' --rows 2 --min-rows 1 --exclude-current --by g then select t n",
                "t,n\n1,\n2,\n3,1\n7,2\n");
        assertPrints("read a.csv then window 's = sum(t)' --expanding then select s", "s\n1\n3\n6\n13\n");
        assertPrints("read a.csv then fill-na v --value -1 then select v", "v\n1\n-1\n-1\n4\n");
        assertPrints(
                "read a.csv then fill-na v --backward --on t --within 4 then select t v", "t,v\n1,1\n2,\n3,4\n7,4\n");
        assertPrints(
                "read a.csv then asof-join b.csv --on t --right-on at --by g --direction forward --strict --within 1 --matched-column m then select t p m",
                "t,p,m\n1,,\n2,,\n3,y,4\n7,,\n");
    }

    @Test
    void optionsThatDoNotGoTogetherAreNamed() {
        shell.write("a.csv", "t,v\n1,1\n");

        assertFails("read a.csv then window 's = sum(v)' --rows 2 --expanding", "only one of");
        assertFails("read a.csv then window 's = sum(v)' --rows 2 --on t", "--span and --on");
        assertFails("read a.csv then window 's = sum(v)' --rows 0", "at least 1 row");
        assertFails("read a.csv then window 's = sum(v)' --rows 2 --min-rows 3", "from 0 to its size");
        assertFails("read a.csv then window 's = sum(v)' --min-rows 3", "a window that moves");
        assertFails("read a.csv then window 's = sum(v)' --span 1mo --on t", "fixed length");
        assertFails("read a.csv then window 'r = rank()'", "Write rank(x)");
        assertFails("read a.csv then fill-na v", "Give one of");
        assertFails("read a.csv then fill-na v --forward --within 5m", "needs --on");
        assertFails("read a.csv then asof-join a.csv", "needs --on");
        assertFails("read a.csv then asof-join a.csv --on t --direction sideways", "backward, forward, nearest");
        assertFails("read a.csv then asof-join [ read a.csv then drop t ] --on t", "right table", "--right-on");
    }
}
