"""`eightfold pack`: build, check and export the levels of word blocks."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ui.cli.terminal import fail, name_of, read_text

pack = typer.Typer(help='Build, check and export the levels of word blocks.', rich_markup_mode=None)

Jobs = Annotated[int | None, typer.Option(min=1, max=61, help='Processes to use.  [default: one a core]')]


@pack.command()
def build(
    seed: Annotated[str, typer.Option(help='The default makes the shipped pack.')] = 'eightfold',
    out: Annotated[Path, typer.Option(help='The folder to write the pack to.')] = Path('build/pack'),
    work: Annotated[Path, typer.Option(help='The folder that keeps finished steps.')] = Path('build/pack-work'),
    scowl: Annotated[Path, typer.Option(help="The folder of SCOWL's word lists.")] = Path('/usr/share/dict/scowl'),
    levels: Annotated[int | None, typer.Option(help='Make only so many, the smallest, as a trial.')] = None,
    dailies: Annotated[
        int | None, typer.Option(min=0, max=3710, help='Make so many dailies.  [default: 371, or none in a trial]')
    ] = None,
    keep_levels: Annotated[
        bool, typer.Option('--keep-levels', help='Take the levels from the shipped pack, and make only the dailies.')
    ] = False,
    jobs: Jobs = None,
) -> None:
    """Build a pack, and write it if the harness passes it. Run it again to resume."""
    from engine.pipeline.build import build as build_levels
    from engine.pipeline.build import build_dailies
    from engine.pipeline.fill import with_entries
    from engine.pipeline.folder import publish
    from engine.pipeline.report import describe_words
    from engine.pipeline.vocabulary import read_vocabulary
    from engine.pipeline.workers import BuildError
    from engine.words import DAILY_COUNT, LEVEL_COUNT, DamagedLevelError, load_level

    if levels is not None and not 1 <= levels <= LEVEL_COUNT:
        fail(f'--levels must be from 1 to {LEVEL_COUNT}')
    if dailies is None:
        dailies = DAILY_COUNT if levels is None else 0
    count = levels or LEVEL_COUNT
    try:
        vocabulary = read_vocabulary(scowl)
        if keep_levels:
            made = [with_entries(load_level(number), vocabulary.building) for number in range(1, count + 1)]
        else:
            made = build_levels(vocabulary, seed, work, count, jobs)
        days = build_dailies(vocabulary, seed, work, dailies, made, jobs) if dailies else []
        report = publish(made, vocabulary.counting, out, jobs, days)
    except (BuildError, DamagedLevelError) as error:
        fail(str(error))
    except OSError as error:
        fail(f'{error.filename or out}: cannot be written: {error.strerror}')
    typer.echo('\n'.join([*report.summary(), *describe_words(made), f'Written to {out}.']))


@pack.command()
def glossary(
    folder: Annotated[Path, typer.Argument(help='The folder of a built pack.')] = Path('build/pack'),
    wordnet: Annotated[Path, typer.Option(help="The folder of WordNet's files.")] = Path('/usr/share/wordnet'),
) -> None:
    """Write definitions and clues for the words of a built pack into its folder."""
    from pydantic import ValidationError

    from engine.pipeline.folder import first_problem
    from engine.pipeline.glossary import write_glossary
    from engine.pipeline.workers import BuildError

    try:
        typer.echo('\n'.join(write_glossary(folder, wordnet)))
    except BuildError as error:
        fail(str(error))
    except ValidationError as error:
        fail(f'{folder}: not a pack: {first_problem(error)}')
    except OSError as error:
        fail(f'{error.filename or folder}: {error.strerror}')


@pack.command()
def check(
    file: Annotated[
        str | None,
        typer.Argument(help='An exported pack, - for standard input, or a built folder.  [default: the shipped pack]'),
    ] = None,
    prove: Annotated[
        int | None, typer.Option(min=0, help='Prove only so many levels fair, and as many dailies.  [default: all]')
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Run the harness: print the figures of every layout. Exit status 1 means that the pack is refused."""
    from pydantic import ValidationError

    from engine.pipeline import report as reports
    from engine.pipeline.folder import first_problem, read_folder
    from engine.words import LEVEL_COUNT
    from engine.words.pack import DATA

    source = str(DATA) if file is None else file
    try:
        if Path(source).is_dir():
            export, faults = read_folder(Path(source))
        else:
            export, faults = reports.Export.model_validate_json(read_text(source)), []
    except ValidationError as error:
        fail(f'{name_of(source)}: not a pack: {first_problem(error)}')
    except OSError as error:
        fail(f'{error.filename}: cannot be read: {error.strerror}')
    report = reports.check(export, file is None or len(export.levels) >= LEVEL_COUNT, prove, jobs)
    faults += report.faults
    typer.echo('\n'.join([*report.tables(), *report.summary(), *faults, 'Refused.' if faults else 'Passed.']))
    if faults:
        raise typer.Exit(1)


@pack.command()
def export() -> None:
    """Print the shipped dictionary, levels and dailies as JSON, answers and all."""
    from engine.words import DAILY_COUNT, LEVEL_COUNT, DamagedLevelError, dictionary, load_daily, load_level

    try:
        levels = [load_level(number).model_dump(exclude={'difficulty'}) for number in range(1, LEVEL_COUNT + 1)]
        dailies = [load_daily(number).model_dump(exclude={'difficulty'}) for number in range(1, DAILY_COUNT + 1)]
    except DamagedLevelError as error:
        fail(str(error))
    typer.echo(json.dumps({'words': sorted(dictionary()), 'levels': levels, 'dailies': dailies}))
