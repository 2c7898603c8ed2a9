"""The benchmarks. Each measures pokerlog and its peer in the same run."""
