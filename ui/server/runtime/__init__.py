"""How work is shared out: threads, the worker, queues, memory, and following the store."""
