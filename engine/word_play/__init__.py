"""A player's progress in Word blocks. The rules are in `engine.words`."""
