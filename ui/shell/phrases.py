"""Numbers and times as the pages say them."""

from datetime import timedelta


def counted(count: int, thing: str) -> str:
    return f'{count:,} {thing}{"" if count == 1 else "s"}'


def duration(time: timedelta) -> str:
    hours, minutes = divmod(-(-int(time.total_seconds()) // 60), 60)
    return f'{hours} h {minutes} min' if hours else f'{minutes} min'
