import pytest

from huarong import InputError, solve
from huarong.formats.files import read_text


def test_read_text_has_a_limit(tmp_path):
    (tmp_path / "a").write_text("12345")
    assert read_text(tmp_path / "a", limit=5) == "12345"
    with pytest.raises(InputError, match="the limit is 4 characters"):
        read_text(tmp_path / "a", limit=4)


@pytest.mark.parametrize("board", ["A./..//../.A", "A../...//.../..A"])
def test_a_board_on_one_line_is_no_path_on_any_system(board, tmp_path):
    (tmp_path / "A").mkdir()
    assert solve(board).length == board.index("/")
