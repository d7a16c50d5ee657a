"""The release. It is here, and not read from the package's metadata, since an image runs without installing it."""

__version__ = '1.2.0'
