"""Many jobs over an Executor: this machine's cores, or a Dask cluster."""
