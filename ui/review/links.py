"""The addresses of a review's pages. Each number in them is a position: the count of moves played."""


def review_link(run_id: str, move: int | None = None) -> str:
    return f'/replay/{run_id}' if move is None else f'/replay/{run_id}?move={move}'


def retry_link(run_id: str, move: int) -> str:
    return f'/replay/{run_id}/from/{move}?again=1'


def lesson_link(run_id: str, move: int) -> str:
    return f'/replay/{run_id}/learn/{move}'
