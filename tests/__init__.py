"""A regular package, or the `tests` that Pgx installs for the benchmarks would hide it."""
