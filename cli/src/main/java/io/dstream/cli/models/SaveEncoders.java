package io.dstream.cli.models;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.cli.files.SideFile;
import io.dstream.stats.encode.Encoders;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.BitSet;

/** Drafts the file of some encoders when the run starts, and shows in the plan. */
record SaveEncoders(Encoders encoders, String file) implements Step {
    @Override
    public Stage plan(Schema input) {
        return new ScanStage() {
            @Override
            public Schema schema() {
                return input;
            }

            @Override
            public BitSet needs(BitSet wanted) {
                return wanted;
            }

            @Override
            public Dstream open(Dstream rows, Request request) {
                SideFile.save(file, SaveEncoders.this, encoders::save);
                return rows;
            }
        };
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return true;
    }

    @Override
    public String describe() {
        return "save the encoders to " + file;
    }
}
