package io.dstream.transforms.internal.operator.window;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.internal.function.window.state.WindowKernel;
import java.util.ArrayList;
import java.util.List;

/** The kernels of a plan, with their states for some groups. For one thread at a time. */
final class KernelStates {
    /** In the order of their slots. */
    final List<WindowKernel> kernels = new ArrayList<>();

    KernelStates(KernelPlan plan, int partition, int partitions, Run run) {
        for (KernelPlan.Slot slot : plan.slots) {
            if (slot.kernel() != null) {
                kernels.add(slot.kernel().create(partition, partitions, run));
            }
        }
    }

    void reserve(int groups) {
        for (WindowKernel kernel : kernels) {
            kernel.reserve(groups);
        }
    }

    void clear(int group) {
        for (int index = 0; index < kernels.size(); index++) {
            kernels.get(index).clear(group);
        }
    }

    void clear() {
        for (WindowKernel kernel : kernels) {
            kernel.clear();
        }
    }

    void trimBeyond(long bytes) {
        for (WindowKernel kernel : kernels) {
            kernel.trimBeyond(bytes);
        }
    }

    long bytes() {
        long bytes = 0;
        for (WindowKernel kernel : kernels) {
            bytes += kernel.bytes();
        }
        return bytes;
    }

    /** Returns the most that the values of all groups so far can add to {@link #requireRoomForFrames}. */
    long storedBytes() {
        return kernels.stream().mapToLong(WindowKernel::storedBytes).sum();
    }

    /** Throws if the frames of a group take more than their share, beside so many bytes that belong to other groups. */
    void requireRoomForFrames(int group, long ofOthers, MemoryBudget budget) {
        long bytes = 0;
        for (WindowKernel kernel : kernels) {
            bytes += kernel.holdsFrames() ? kernel.bytes(group) : 0;
        }
        if (bytes - ofOthers > budget.step()) {
            throw budget.exceeded("One frame of window", budget.step(), "Use fewer rows or a shorter span");
        }
    }
}
