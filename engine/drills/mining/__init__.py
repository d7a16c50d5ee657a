"""Makes the pack of drills, offline. Only `eightfold drills` imports it."""
