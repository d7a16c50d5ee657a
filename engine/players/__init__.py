"""Who a browser is, their name and their history, and linking, downloading and deleting."""
