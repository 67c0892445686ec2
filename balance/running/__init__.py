"""Where a job's games are played: on threads, or on a Dask cluster."""
