"""`make bench`: the figures in the docs, each beside its baseline. Name some parts to run only those."""

import sys
from importlib import import_module

PARTS = (
    'pointer',
    'moves',
    'memory',
    'loading',
    'next',
    'everything',
    'crowd',
    'churn',
    'knee',
    'pauses',
    'party',
    'table',
    'profile',
    'groups',
    'replays',
    'flood',
    'outage',
    'deal',
    'boards',
    'gym',
    'screenshots',
)

if __name__ == '__main__':
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f'No such benchmark: {", ".join(unknown)}. There are: {", ".join(PARTS)}.')
    for part in sys.argv[1:] or PARTS:
        module = import_module(f'tests.bench.parts.{part}')
        print(f'\n{part}: {module.__doc__.splitlines()[0]}', flush=True)
        module.main()
