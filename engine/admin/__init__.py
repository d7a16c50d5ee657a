"""What an operator sees and does, and pruning."""
