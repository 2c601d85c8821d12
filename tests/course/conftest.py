import pytest

from tests.course.classroom import Classroom

# Stored files, which nbval must not run.
collect_ignore = ["format_1", "format_2"]


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)
