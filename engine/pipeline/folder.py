"""A pack on disk: writing one that has passed the harness, and reading one back for it."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from pydantic import ValidationError

from engine.pipeline.harness.exported import ExportedLevel
from engine.pipeline.report import Export, Report, check
from engine.pipeline.workers import BuildError
from engine.words import LEVEL_COUNT, Level, Summary
from engine.words.pack import CATALOGUE, DAILIES, DATA, DICTIONARY, LEVELS

NOTICE = 'SCOWL-NOTICE.txt'


def publish(
    levels: Sequence[Level],
    words: Collection[str],
    folder: Path,
    jobs: int | None = None,
    dailies: Sequence[Level] = (),
) -> Report:
    """Check the levels, proofs and all, and write them. Raises `BuildError`, having written nothing, if they fail."""
    pack = Export(words=sorted(words), levels=_exported(levels), dailies=_exported(dailies))
    report = check(pack, whole=len(levels) == LEVEL_COUNT, jobs=jobs)
    if report.faults:
        raise BuildError(f'the harness refuses the pack, so nothing is written: {report.faults[0]}')
    summaries = [Summary(level.number, level.rows, level.cols, len(level.blocks), level.difficulty) for level in levels]
    files = {
        LEVELS: [level.model_dump_json() for level in levels],
        CATALOGUE: [','.join(map(str, row)) for row in (Summary._fields, *summaries)],
        DICTIONARY: pack.words,
        NOTICE: (DATA / NOTICE).read_text('utf-8').splitlines(),
    }
    if dailies:
        files[DAILIES] = [daily.model_dump_json() for daily in dailies]
    else:
        (folder / DAILIES).unlink(missing_ok=True)  # those of an earlier build were not checked against these words
    write_files(folder, files)
    return report


def write_files(folder: Path, files: Mapping[str, Sequence[str]]) -> None:
    """Write each file, given as its lines."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        draft = folder / f'{name}.part'  # so that a crash leaves no half-written file under the real name
        draft.write_text('\n'.join(content) + '\n', 'utf-8', newline='\n')
        draft.replace(folder / name)


def read_folder(folder: Path) -> tuple[Export, list[str]]:
    """The levels just as they are stored, with no help from the dealer, and a fault for each line that is no level."""
    levels, faults = _read_levels(folder / LEVELS)
    dailies, daily_faults = _read_levels(folder / DAILIES) if (folder / DAILIES).exists() else ([], [])
    words = (folder / DICTIONARY).read_text('utf-8', 'replace').split()
    return Export(words=words, levels=levels, dailies=dailies), faults + daily_faults


def first_problem(error: ValidationError) -> str:
    problem = error.errors(include_input=False)[0]
    return f'{".".join(map(str, problem["loc"]))}: {problem["msg"]}' if problem['loc'] else problem['msg']


def _read_levels(path: Path) -> tuple[list[ExportedLevel], list[str]]:
    levels, faults = [], []
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        try:
            levels.append(ExportedLevel.model_validate_json(line))
        except ValidationError as error:
            faults.append(f'{path.name}: line {number}: Damaged: {first_problem(error)}')
    return levels, faults


def _exported(levels: Sequence[Level]) -> list[ExportedLevel]:
    return [ExportedLevel.model_validate_json(level.model_dump_json()) for level in levels]
