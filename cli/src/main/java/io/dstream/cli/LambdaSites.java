package io.dstream.cli;

import java.io.DataInputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandleInfo;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the lambdas of a class file, and describes each as the JVM does in a list of classes to archive. The JVM lists only those
 * that have run, and the first other one costs a job as much as loading hundreds of archived classes.
 */
final class LambdaSites {
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int METHOD_HANDLE = 15;
    private static final int METHOD_TYPE = 16;
    private static final int INVOKE_DYNAMIC = 18;

    private final DataInputStream in;
    private final List<Constant> pool = new ArrayList<>();

    /** An entry of the constant pool, which is a text or up to two numbers. */
    private record Constant(int tag, String text, int first, int second) {}

    private LambdaSites(DataInputStream in) {
        this.in = in;
    }

    /** Returns a line for each lambda and method reference that is not serializable. */
    static List<String> of(DataInputStream classFile) throws IOException {
        return new LambdaSites(classFile).read();
    }

    private List<String> read() throws IOException {
        in.skipNBytes(8); // The magic number and the version.
        readPool();
        in.skipNBytes(2); // The access flags.
        String owner = spell(in.readUnsignedShort());
        in.skipNBytes(2); // The superclass.
        in.skipNBytes(2L * in.readUnsignedShort()); // The interfaces.
        skipMembers();
        skipMembers();
        List<String> bootstraps = readBootstrapMethods();

        List<String> lines = new ArrayList<>();
        for (Constant site : pool) {
            if (site.tag == INVOKE_DYNAMIC && !bootstraps.get(site.first).isEmpty()) {
                lines.add("@lambda-proxy " + owner + " " + spell(site.second) + bootstraps.get(site.first));
            }
        }
        return lines;
    }

    private void readPool() throws IOException {
        int size = in.readUnsignedShort();
        Constant unused = new Constant(0, "", 0, 0);
        pool.add(unused);
        while (pool.size() < size) {
            int tag = in.readUnsignedByte();
            switch (tag) {
                case UTF8 -> pool.add(new Constant(tag, in.readUTF(), 0, 0));
                case CLASS, STRING, METHOD_TYPE -> pool.add(new Constant(tag, "", in.readUnsignedShort(), 0));
                case METHOD_HANDLE -> pool.add(new Constant(tag, "", in.readUnsignedByte(), in.readUnsignedShort()));
                case LONG, DOUBLE -> {
                    in.skipNBytes(Long.BYTES);
                    pool.addAll(List.of(unused, unused));
                }
                default -> pool.add(new Constant(tag, "", in.readUnsignedShort(), in.readUnsignedShort()));
            }
        }
    }

    /** Skips the fields, or the methods. */
    private void skipMembers() throws IOException {
        for (int members = in.readUnsignedShort(); members > 0; members--) {
            in.skipNBytes(6); // The access flags, the name and the type.
            for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
                in.skipNBytes(2);
                in.skipNBytes(in.readInt());
            }
        }
    }

    /** Returns the arguments of each method that makes a plain lambda, and an empty text for any other. */
    private List<String> readBootstrapMethods() throws IOException {
        List<String> bootstraps = new ArrayList<>();
        for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
            String name = spell(in.readUnsignedShort());
            int length = in.readInt();
            if (name.equals("BootstrapMethods")) {
                for (int methods = in.readUnsignedShort(); methods > 0; methods--) {
                    bootstraps.add(readBootstrapMethod());
                }
            } else {
                in.skipNBytes(length);
            }
        }
        return bootstraps;
    }

    private String readBootstrapMethod() throws IOException {
        boolean makesLambda = spell(in.readUnsignedShort()).contains("/LambdaMetafactory metafactory ");
        StringBuilder arguments = new StringBuilder();
        for (int count = in.readUnsignedShort(); count > 0; count--) {
            int argument = in.readUnsignedShort();
            arguments.append(makesLambda ? " " + spell(argument) : "");
        }
        return arguments.toString();
    }

    private String spell(int index) {
        Constant constant = pool.get(index);
        return switch (constant.tag) {
            case UTF8 -> constant.text;
            case CLASS, METHOD_TYPE -> spell(constant.first);
            case METHOD_HANDLE ->
                "REF_" + MethodHandleInfo.referenceKindToString(constant.first) + " " + spell(constant.second);
            default -> spell(constant.first) + " " + spell(constant.second);
        };
    }
}
