"""`spacy-absa finetune`: from a file of labels to a pipeline for their domain."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_absa import bundled
from spacy_absa.cli import label_options as options
from spacy_absa.cli.label_options import note, show
from spacy_absa.errors import AbsaError

if TYPE_CHECKING:
    from spacy_absa.finetuning.run import Outcome

_INTERRUPTED = 130


def finetune(
    labels: options.Labels,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="The folder to write.")
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(
            metavar="NAME_OR_DIR",
            help="A pipeline or a Hugging Face encoder to start from instead of the bundled one.",
        ),
    ] = None,
    language: options.Language = None,
    epochs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="The most passes over the labels. Picked for you."),
    ] = None,
    seed: Annotated[
        int, typer.Option(min=0, max=2**32 - 1, metavar="N", help="Decides what is held out.")
    ] = 0,
    rehearse: Annotated[
        bool | None,
        typer.Option(
            "--rehearse/--no-rehearse",
            help="Forget less of other subjects, and learn less of your own. On without --base.",
            show_default=False,
        ),
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Only read and check the labels.")] = False,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    skip_bad_rows: options.SkipBadRows = False,
    gpu_id: options.GpuId = -1,
) -> None:
    """Teach a model your own domain and categories from a file of labels."""
    from spacy_absa.extras import require_training
    from spacy_absa.labels import read_labels
    from spacy_absa.labels.summary import describe

    if not check:
        _check_output(output, labels)
        require_training("finetune")
    golds = read_labels(
        labels,
        text_column=text_column,
        encoding=encoding,
        sheet=sheet,
        skip_bad_rows=skip_bad_rows,
        notify=note,
    )
    show(describe(golds))
    if check or output is None:
        return
    try:
        from spacy_absa.finetuning import run

        outcome = run.finetune(
            golds,
            output,
            base=base,
            language=language,
            epochs=epochs,
            seed=seed,
            gpu_id=gpu_id,
            rehearse=rehearse,
            notify=note,
        )
    except KeyboardInterrupt:
        note(f"Stopped. {output} is as it was.")
        raise typer.Exit(_INTERRUPTED) from None
    except OSError as error:
        raise AbsaError(
            f"Cannot write the model: {error.strerror or error}. {output} is as it was. "
            "Check the free space and the permissions."
        ) from error
    _show_outcome(outcome)
    show(f"Wrote {output}. Use it with --model, or with spacy.load.")


def _check_output(output: Path | None, labels: Path) -> None:
    if output is None:
        raise AbsaError("Name the folder to write with -o DIR, or add --check to only check.")
    models = [(bundled.FOLDER / model, "the bundled model") for model in bundled.MODELS]
    for kept, name in ((labels, labels), *models):
        if kept.resolve().is_relative_to(output.resolve()):
            raise AbsaError(f"Replacing {output} would delete {name}. Name a new folder.")


def _show_outcome(outcome: "Outcome") -> None:
    from spacy_absa.evaluation.tables import change_table, lay_out

    if outcome.held_out:
        show(f"\nOn the {outcome.held_out:,} texts held out:")
    else:
        show("\nOn the texts that it was trained on, so expect less on others:")
    show(lay_out(change_table(outcome.before, outcome.after)) + "\n")
    if outcome.worse:
        show(
            f"The model got worse by {' and '.join(outcome.worse)} F1. Look for labels that "
            "disagree with `spacy-absa evaluate --mistakes`, label more, or keep the old model."
        )
