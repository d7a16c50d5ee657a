"""What differs with the machine or the platform that the server runs on."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

OPEN_FILES = (65_536, 10_240)  # macOS may refuse the first, though it reports no hard limit

MOUNTS = Path('/proc/self/mountinfo')
OWN_MOUNT_POINTS = {Path('/'), Path('/app'), Path('/tmp')}  # a host may mount these itself, afresh at each start
WIPED_FILE_SYSTEMS = {'tmpfs', 'devtmpfs', 'ramfs', 'rootfs', 'overlay', 'aufs', 'fuse.fuse-overlayfs'}
POD_SCRATCH = 'kubernetes.io~empty-dir'  # on a real disk, but deleted with its pod


class Mount(NamedTuple):
    """A line of `MOUNTS`."""

    point: Path
    source_folder: str
    file_system: str

    @property
    def is_volume(self) -> bool:
        is_wiped = self.file_system in WIPED_FILE_SYSTEMS or POD_SCRATCH in self.source_folder
        return not is_wiped and self.point not in OWN_MOUNT_POINTS


def is_on_volume(folder: Path) -> bool:
    """Whether a folder, which need not exist yet, outlasts its container. Not so where the mounts cannot be read."""
    folder, holder = folder.resolve(), None
    for mount in _mounts():
        # The deepest mount holds the folder, and of two at one point, the later.
        if folder.is_relative_to(mount.point) and (holder is None or mount.point.is_relative_to(holder.point)):
            holder = mount
    return holder is not None and holder.is_volume


def _mounts() -> list[Mount]:
    """psutil's list lacks the source folder, which is all that tells an `emptyDir` from a volume."""
    try:
        lines = os.fsdecode(MOUNTS.read_bytes()).splitlines()
    except OSError:
        return []
    mounts = []
    for line in lines:
        fields = line.split(' ')
        point = re.sub(r'\\([0-7]{3})', lambda octal: chr(int(octal[1], 8)), fields[4])  # a space is written \040
        mounts.append(Mount(Path(point), fields[3], fields[fields.index('-') + 1]))
    return mounts


def allow_many_connections() -> None:
    """Raise the soft limit on open files, often 256 or 1,024. A phone holds seven while its first page loads."""
    if sys.platform != 'win32':
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in OPEN_FILES:
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if soft == resource.RLIM_INFINITY or soft >= allowed:
                return
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
                return
