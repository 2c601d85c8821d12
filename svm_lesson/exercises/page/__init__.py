"""What the book's pages call, to check an answer and to download "Your SVM"."""

from svm_lesson.exercises.page.running import run
from svm_lesson.exercises.page.script import your_svm

__all__ = ["run", "your_svm"]
