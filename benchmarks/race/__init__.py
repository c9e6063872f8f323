"""The benchmark harness. It needs only the standard library; the peers run in a Python of their own."""
