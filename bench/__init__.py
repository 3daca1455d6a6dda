"""The benchmark: undersea beside its peers, in one run."""
