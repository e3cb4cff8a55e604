"""The parts of benchmark_frames.py."""
