"""The log: standard error, with a time in UTC and a level."""

import logging
import time

from ui.version import __version__


def start_logging(level: str) -> None:
    """Libraries never log below a warning, since their chatter quotes headers and queries."""
    number, handler = logging.getLevelNamesMapping()[level.upper()], logging.StreamHandler()
    handler.formatter = logging.Formatter('%(asctime)s %(levelname)s %(name)s: %(message)s', '%Y-%m-%dT%H:%M:%SZ')
    handler.formatter.converter = time.gmtime
    logging.basicConfig(level=max(number, logging.WARNING), handlers=[handler])
    for package in ('engine', 'ui'):
        logging.getLogger(package).setLevel(number)
    logging.getLogger(__name__).info('Eightfold %s is starting', __version__)
