"""`explain`: pull one work's dossier, tell its story, and write what an article needs."""

from pathlib import Path

import pandas as pd

from citeshift_graph.answers import dossier, runs, story
from citeshift_graph.answers.timeline import Timeline
from citeshift_graph.errors import InputError
from citeshift_graph.graph import works
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.report import tables


def explain(
    workspace: Workspace, work: str, run_name: str | None, period: str | None, output: Path | None
) -> dict[str, pd.DataFrame]:
    if output and output.is_file():
        raise InputError(f"--output {output} is a file. Name a folder: `explain` writes several files.")
    found = works.find(workspace.db, work)
    run = runs.find(workspace, run_name)
    facts = dossier.pull(workspace.db, [found], run)[found]
    told = story.tell(facts, Timeline.pull(workspace.db, run), period)
    if output:
        names = _write(facts, told, output)
        workspace.progress.say(f"Wrote {', '.join(names)} in {output}.")
    return told.tables


def _write(facts: dossier.Dossier, told: story.Story, folder: Path) -> list[str]:
    from citeshift_graph.report import figures, role_figures

    # Always both, so that a folder used before keeps nothing of another work.
    files = {"sentences.csv": story.sentences(facts), "citing-papers.csv": story.citing_papers(facts)}
    for name, table in files.items():
        tables.write(table, folder / name)
    figure = role_figures.work_story(told)
    pictures = [f"story{suffix}" for suffix in figures.SUFFIXES]
    for name in pictures:
        figures.save(figure, folder / name)
    return [*files, *pictures]
