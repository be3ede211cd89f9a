"""From a table on disk to a stream."""
