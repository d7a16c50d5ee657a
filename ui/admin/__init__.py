"""The operator’s page. Like the commands, it is in English only."""
