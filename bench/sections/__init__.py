"""One section a file. Each has `run(options)`, which yields the rows of its table."""
