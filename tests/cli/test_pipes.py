import os
import threading

import pytest

from embedeval_dagster.errors import UserError
from embedeval_dagster.text import read_text

pytestmark = pytest.mark.skipif(os.name != "posix", reason="named pipes")


def test_a_pipe_with_no_writer_is_refused(tmp_path):
    os.mkfifo(tmp_path / "answer.c")
    with pytest.raises(UserError, match="is a pipe"):
        read_text(tmp_path / "answer.c")


def test_a_pipe_with_a_slow_writer_is_read(tmp_path):
    os.mkfifo(tmp_path / "answer.c")
    writer = os.open(tmp_path / "answer.c", os.O_RDWR)
    threading.Timer(0.05, lambda: (os.write(writer, b"int x;"), os.close(writer))).start()
    assert read_text(tmp_path / "answer.c") == "int x;"
