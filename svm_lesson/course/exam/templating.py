"""The HTML templates of the paper, the mark scheme and their figures."""

import jinja2

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("svm_lesson.course.exam"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
