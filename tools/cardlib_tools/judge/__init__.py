"""One answer in, one verdict out. It knows nothing of notebooks or processes."""
