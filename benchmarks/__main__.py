"""Run sections of the benchmark by name: `python -m benchmarks rbf prediction`."""

import os
from importlib import import_module

import click

SOLVER_SECTIONS = ("linear", "rbf", "regression", "real", "prediction", "grid")
MANY_MACHINES = ("classes", "search", "middling_search", "large_search")
"""Functions of `many_machines`."""
OTHER_SECTIONS = ("sparse", "labs", "page", "grading", "book")
"""Modules of this package that have a `run()`."""
SECTIONS = SOLVER_SECTIONS + MANY_MACHINES + OTHER_SECTIONS


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
@click.option("--threads", type=click.IntRange(1), help="For every contestant.  [default: all]")
@click.option("--max-rows", type=int, default=10**6, help="Leave out larger training sets.")
def main(sections: tuple[str, ...], threads: int | None, max_rows: int) -> None:
    """Print each of the SECTIONS as a Markdown table. With none named, run them all."""
    threads = threads or os.cpu_count() or 1
    for library in "OMP", "OPENBLAS", "MKL":
        os.environ[f"{library}_NUM_THREADS"] = str(threads)
    solvers = import_module("benchmarks.solvers")  # NumPy reads the thread count as it loads.
    click.echo(solvers.machine(threads))
    for name in sections or SECTIONS:
        click.echo(f"\n### {name.capitalize().replace('_', ' ')}\n")
        if name in SOLVER_SECTIONS:
            getattr(solvers, name)(max_rows)
        elif name in MANY_MACHINES:
            getattr(import_module("benchmarks.many_machines"), name)()
        else:
            import_module(f"benchmarks.{name}").run()


if __name__ == "__main__":
    main()
