__version__ = "0.1.0"
FORMAT = 1  # of results files
