"""Starts the Flink job, whose code is in java/flink."""
