"""Seeded benchmarks of jumpbfs beside its rivals. Run `python -m bench` in the source folder."""
