package io.dstream.cli.models;

import io.dstream.Schema;
import io.dstream.cli.files.SideFile;
import io.dstream.stats.encode.Encoders;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;

/** Drafts the file of some encoders when the run starts, and shows in the plan. */
record SaveEncoders(Encoders encoders, String file) implements Step {
    @Override
    public Stage plan(Schema input) {
        return ScanStage.of(input, wanted -> wanted, (rows, request) -> {
            SideFile.save(file, this, encoders::save);
            return rows;
        });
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
