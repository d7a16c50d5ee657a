"""The routes: each reads its address, calls a service, and hands over to a feature.

A module here with a `register` function is found by itself. Pages defined at import would have no site to use.
"""

from importlib import import_module
from pkgutil import iter_modules

from ui.pages.site import Site


def register_pages(site: Site) -> None:
    names = [module.name for module in iter_modules(__path__)]
    for name in sorted(names, key=lambda name: name == 'missing'):  # that one is last, since it matches any path
        module = import_module(f'{__name__}.{name}')
        if hasattr(module, 'register'):
            module.register(site)
