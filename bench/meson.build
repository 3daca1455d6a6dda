# Programs that the benchmark builds when it needs them.
