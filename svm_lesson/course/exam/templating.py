"""The HTML templates of the paper, the mark scheme and their figures."""

from svm_lesson.course.templating import html_templates

TEMPLATES = html_templates("svm_lesson.course.exam")
