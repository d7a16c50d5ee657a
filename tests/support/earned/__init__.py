"""The steps, the model and the checks of `tests/service/test_invariants.py`, with one module for each feature."""
