"""What surrounds the pages: the cookie, static files, limits, threads and the worker."""
