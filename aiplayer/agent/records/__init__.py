"""Writing run records and log files, and answering questions about a run."""
