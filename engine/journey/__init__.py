"""The Journey: levels of the block game, each proved winnable."""
