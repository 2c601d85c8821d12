"""Start the `svm-lesson` command, or say how to install what it needs."""

from svm_lesson.extras import require


def main() -> None:
    try:
        require("course", "click", "IPython", "jinja2", "matplotlib", "nbformat", "tqdm", "yaml")
        require("course", "markdown_it", "math_core", "mdit_py_plugins", "nh3", "ziamath")
    except ImportError as error:
        raise SystemExit(str(error)) from None
    from svm_lesson.course.cli import cli

    cli(prog_name="svm-lesson")


if __name__ == "__main__":
    main()
