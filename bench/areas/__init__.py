"""One module for each area. Each has `def rows(bench: Bench) -> Iterator[Row]`, and is found by its name."""
