"""The steps, the model and the checks of `tests/site/test_invariants.py`, with one module for each feature."""
