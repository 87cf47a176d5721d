"""Each format is recognised, read rightly, and forgiven its untidiness."""

import pytest

from huarong import InputError, parse
from huarong.formats import GoalMismatchError

CLASSIC = "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n"
EXIT = "....\n....\n....\n.AA.\n.AA.\n"
ARROWS = "^11^\nv11v\n^<>^\nv22v\n2..2\n"
SAMPLES = {
    "native": CLASSIC + "\n" + EXIT,
    "csc384-2022": "2113\n2113\n4556\n4776\n7007\n",
    "csc384-2023": ARROWS,
    "csc384-2024": "^2<>\nv...\n22.2\n\n<>2^\n222v\n....\n",
    "common-code": "1A9BF0C00\n",
    "one-line": "BAACBAACDEEFDGHFI@@J\n",
    "rush-hour": "oooooxoooBooAAoBooooCCCooooooooooooo\n",
    "jams": "Tiny\n4\n0 1 h 2\n2 0 v 2\n.\n",
    "drexel": "4,4,\n1,1,1,1,\n1,2,13,1,\n1,0,0,-1,\n1,1,1,1,\n",
}
GRIDS = ["native", "csc384-2022", "csc384-2023", "csc384-2024"]


def places(pieces):
    return sorted(piece[1:] for piece in pieces)


def spaced(text, gap):
    return "\n".join(gap.join(line) for line in text.split("\n"))


@pytest.mark.parametrize("format", SAMPLES)
def test_each_format_is_recognised(format):
    assert parse(SAMPLES[format]).format == format
    assert parse(SAMPLES[format], format) == parse(SAMPLES[format])


@pytest.mark.parametrize(
    "text",
    [
        *(SAMPLES[name] for name in ("csc384-2022", "csc384-2023", "common-code", "one-line")),
        CLASSIC,
        "3113/3113/3223/3443/4004",
        "1a9bf0c",
        "0x1A9BF0C00",
        "^11^v11v^<>^v22v2..2",
        "21132113455647767007",
        "张曹曹马/张曹曹马/黄关关赵/黄卒卒赵/卒空空卒",
        "张曹曹马/张曹曹马/黄关关赵/黄兵兵赵/兵. . 兵",
        "BAAC/BAAC/DEEF/DGHF/I00J",
        "BAAC/BAAC/DEEF/DGHF/I__J",
        "^11^/V11V/^<>^/V22V/2..2",
        "Ma Cao Cao Zh/Ma Cao Cao Zh/Hu Guan Guan Yun/Hu a b Yun/c . . d",
        "BAAC\nBAAC\n\nDEEF\nDGHF\nI..J",
        f"start:\n{CLASSIC}Goal:\n{EXIT}",
        f"# the start\n{CLASSIC}\n# the goal\n{EXIT}# the end\n",
        "Easy\n" + ARROWS,
    ],
)
def test_spellings_of_the_classic(text):
    puzzle = parse(text)
    assert places(puzzle.start.pieces) == places(parse(CLASSIC).start.pieces)
    assert puzzle.is_hua_rong_dao


UNTIDY = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "double spaced": lambda text: text.replace("\n", "\r\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "no final newline": str.rstrip,
    "blank lines": lambda text: f"\n \n{text}\n,,,\n",
    "indented": lambda text: "\t " + text.replace("\n", "  \n\t "),
    "title": lambda text: "My first puzzle\n" + text,
    "word": lambda text: "Homework\n" + text,
    "title apart": lambda text: "Level 12: harder\n\n" + text,
    "dated title": lambda text: "Saved 2024/01/05\nby me\n\n" + text,
    "comment": lambda text: "# from the handout\n" + text,
    "tight comment": lambda text: "#handout\n" + text,
    "name": lambda text: "NAME : Mine\n" + text,
    "fence": lambda text: f"```text\n{text}```\n",
    "slashes": lambda text: text.strip().replace("\n", "/"),
}


@pytest.mark.parametrize("change", UNTIDY)
@pytest.mark.parametrize("format", SAMPLES)
def test_untidiness_changes_nothing(format, change):
    puzzle = parse(UNTIDY[change](SAMPLES[format]))
    assert (puzzle, puzzle.format) == (parse(SAMPLES[format]), format)


@pytest.mark.parametrize("title", ["", "Sliding blocks\n"])
@pytest.mark.parametrize("gap", [" ", "\t", ",", ", ", ";"])
@pytest.mark.parametrize("format", [*GRIDS, "one-line", "rush-hour"])
def test_separators_change_nothing(format, gap, title):
    puzzle = parse(title + spaced(SAMPLES[format], gap))
    assert (puzzle, puzzle.format) == (parse(SAMPLES[format]), format)


@pytest.mark.parametrize("gap", [" ", "\t", ";", ", "])
def test_drexel_with_other_separators(gap):
    assert parse(SAMPLES["drexel"].replace(",", gap)) == parse(SAMPLES["drexel"])


def test_spreadsheet_cells():
    assert parse('"1","2"\n3.0,0.0\n,\n0,1\n3,2') == parse("12/3.//.1/32")


def test_a_course_row_is_not_taken_for_a_car():
    assert parse("1 1 ^ 2/1 1 v 2/2 2 ^ 2/2 2 v 2/2 . . 2").format == "csc384-2023"


def test_labels():
    assert parse(ARROWS).start.rows == tuple(CLASSIC.split())
    assert parse(SAMPLES["csc384-2022"]).start.rows == ("2113", "2113", "4556", "4776", "7..7")
    assert parse(SAMPLES["jams"]).start.rows == ("..B.", "AAB.", "....", "....")


def test_headers():
    puzzle = parse("Name: A/B: test\nRULE: Axis\n\nAA.\nBB.\n\n.XX\n...\nmatch: shape")
    assert (puzzle.name, puzzle.axis, puzzle.match_shape) == ("A/B: test", True, True)


def test_a_rule_makes_course_marks_native():
    assert parse("match: label/1..2//2..1").format == "native"


def test_walls_and_gates():
    board = parse("# A #\n# - .\n\n# . #\n# - A").start
    assert (board.walls, board.gates) == ({(0, 0), (0, 2), (1, 0)}, {(1, 1)})


def test_the_goal_shows_a_gate_under_a_piece():
    assert parse("A.//-A").start.gates == {(0, 0)}


def test_a_long_label_does_not_make_a_row_a_title():
    assert parse("cover: Master/Master b/. -").start.height == 2
    assert parse("Master b/c .//. ./. b").start.height == 2


def test_rush_hour():
    puzzle = parse(f"99 {SAMPLES['rush-hour'].strip()} 7")
    assert puzzle == parse(SAMPLES["rush-hour"]) == parse(SAMPLES["rush-hour"].upper())
    assert (puzzle.axis, puzzle.start.walls) == (True, {(0, 5)})
    assert [place[:3] for place in puzzle.goal] == [("A", 2, 4)]


def test_rush_hour_cars_may_be_called_o_and_x():
    assert parse("OOOoXXooooooAA" + "o" * 22).start.rows[0] == "OOO.XX"


def test_a_drexel_master_may_cover_its_cell_in_several_ways():
    assert [place[:3] for place in parse("3,2,/2,2,0,/0,-1,0,").goal] == [("2", 1, 0), ("2", 1, 1)]


def test_a_drexel_board_with_no_goal_cell_is_solved():
    puzzle = parse("3,1,/2,0,3,")
    assert puzzle.is_solved(puzzle.start)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "empty"),
        ("name: x", None, "no board"),
        ("BAAC/BAAC/DEEFF/DGHF/I..J", 3, "5 cells, but the rows above have 4"),
        ("BAACC/BAAC/DEEF/DGHF/I..J", 1, "5 cells, but the rows below have 4"),
        ("^11/v11v/^<>^/v22v/2..2", 1, "3 cells"),
        ("<>2/2.../....//<>22/..../....", 1, "3 cells"),
        ("BAAC/BAAC/DEEF/DGHF/B..J", 5, "at row 1, column 1 and at row 5, column 1"),
        ("BAAC/BAAC/DEEF/DGHF/I.0J", 5, "both '.' and '0'"),
        ("BAXC/BAXC/DEEF/DGHF/I..J", 1, "no 2x2"),
        ("BAAC/BAAC/DEEF/DEEF/I..J", 1, "2 2x2 pieces"),
        ("BAAC/BAAC/DEEF/DGHF/I#.J", 1, "a wall stands"),
        ("AB./...", 2, "needs a goal"),
        ("AB./...//..A", 4, "the goal has 1 row of 3 cells"),
        ("AB.//...", 3, "shows no piece"),
        ("AB.//..C", 3, "has a piece 'C'"),
        ("AB.//.AA", 3, "another shape"),
        ("卒A.//卒.卒", 3, "more of '卒'"),
        ("match: shape/AB.//CDE", 4, "more pieces shaped like this single"),
        ("A.#//..A", 3, "a piece on a wall"),
        ("A..//#.A", 3, "a wall that the start lacks"),
        ("A..//.-A", 3, "a gate that the start lacks"),
        ("AB.//.-A", 1, "'B' stands on a gate"),
        ("A,,B/.,.,./.,.,.//.,.,A/.,.,./.,.,.", 1, r"write \. in every empty cell"),
        ("rules: axis/AA.//.AA", 1, "did you mean 'rule: axis'"),
        ("rule = axis/AA.//.AA", 1, "did you mean 'rule: axis'"),
        ("nmae: x/AA.//.AA", 1, "did you mean 'name:'"),
        ("matches: all\n1A9BF0C00", 1, "did you mean 'match:'"),
        ("rule: axes/AA.//.AA", 1, "unknown rule 'axes'; did you mean 'axis'"),
        ("rule: axis/rule: free/AA.//.AA", 2, "already given on line 1"),
        ("metric: move/AA.//.AA", 1, "--metric"),
        ("gates: 0,9/AA.//.AA", 1, "'gates:' takes"),
        ("cover: B/AA-", 1, "'cover:' names"),
        ("^11^/v11v/^<2^/v22v/2..2", 3, "'<' at row 3, column 2"),
        ("^11^/v11v/2<>^/v22v/2..2", 4, "'v' at row 4, column 1"),
        ("^11^/v11v/^<>^/v22v", 4, "5 rows of 4 cells, not 4"),
        ("2113/2113/4556/4775/7007", 4, "'5' must be one domino"),
        ("\n".join([ARROWS] * 3), 13, "3 grids"),
        ("3A9BF0C00", 1, "does not fit"),
        ("1A9BF0C0F", 1, "more pieces"),
        ("BAACBAACDEEFDGHFI@J", 1, "19 cells"),
        ("BB" + "o" * 34, 1, "unclear which is the red car"),
        ("AAoB" + "o" * 32, 1, "'B' at row 1, column 4 is not a car"),
        ("J/4/0 1 h 2/1 0 v 2/.", 4, "overlaps the one on line 3"),
        ("J/4/0 1 h 2/3 0 h 2/.", 4, "leaves the 4x4 grid"),
        ("J/4/0 1 h 2/3 0 x 2/.", 4, "a car is `column row"),
        ("J/999/0 1 h 2/.", 2, "the limit is 1024 cells"),
        ("3,2,/2,0,-1,", 1, "promises 2 rows"),
        ("3,1,/2,-1,", 2, "the width is 3"),
        ("3,1,/3,0,-1,", 1, "no master"),
        ("3,1,/2,-1,-1,", 1, "fits nowhere"),
        ("99999,99999,/2,0,-1,", 1, "the limit is 1024 cells"),
        ("A" + "." * 128 + "//A" + "." * 128, 1, "128 on a side"),
        ("/".join([*["卒" * 16] * 16, "", *["卒" * 16] * 16]), 1, "256 pieces"),
        ("A\x1b.//.\x1bA", 1, "U\\+001B"),
        ("a log line\n" * 5000, None, "the limit for one puzzle is 1,000"),
        ("A" * 1_000_001, None, "the limit is 1,000,000"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_input_names_its_line_and_cause(text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse(text)
    assert caught.value.line == line
    assert not isinstance(caught.value, GoalMismatchError)


def test_a_2024_goal_with_other_pieces_has_its_own_error():
    with pytest.raises(GoalMismatchError, match="single: 2 in the start, 0 in the goal"):
        parse("22..//<>..")


def test_the_largest_board_is_read():
    rows = ["卒" * 32] * 7 + ["卒" * 30 + "A."] + ["." * 32] * 24
    goal = ["." * 32] * 31 + ["A" + "." * 31]
    assert len(parse("\n".join([*rows, "", *goal])).start.pieces) == 255


def test_a_named_format_overrides():
    assert parse("1...//...1", "native").format == "native"
    assert parse("....../....../AA..../....../....../......", "rush-hour").axis
    with pytest.raises(InputError, match="did you mean 'drexel'"):
        parse(CLASSIC, "drexl")


@pytest.mark.parametrize("above", ["Start", "name: x", "match: label"])
def test_a_board_with_slashes_may_stand_below_a_caption_or_a_header(above):
    assert parse(f"{above}\nAB./...//..A/...") == parse("AB./...//..A/...")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("car,orientation,col,row\nX,H,1,2\nA,V,3,1", "line 1: .* lacks the column 'length'"),
        ("2346/2346/1155/1177/7..7", "add `singles: 7`"),
        ("1 " + "AA" * 800 + " 3", "40 rows of 40 cells; the limit"),
        ("123456789ABC0DEF", "this line has 16 cells"),
        ("1 2 3/4 * 5/7 8 6//1 2 3/4 5 6/7 8 *", "line 2: .* write 0 for the gap"),
        ("1 2/-1 3//1 2/3 -1", "line 2: .* write 0 for the gap"),
    ],
    ids=range(6),
)
def test_the_cause_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


@pytest.mark.parametrize("form", ["{}\n\n{}", "Start\n{}\nGoal\n{}", "Start: {}\nGoal: {}"])
def test_the_start_and_the_goal_may_each_be_on_a_line(form):
    assert parse(form.format("AB./...", "..A/...")) == parse("AB./...//..A/...")
    assert parse(form.format("10 B/. .", ". ./. 10")) == parse("10 B/. .//. ./. 10")


def test_a_bad_goal_is_blamed_on_no_format_that_the_board_cannot_have():
    with pytest.raises(InputError, match=r"^unknown goal 'spirl'; did you mean 'spiral'\?$"):
        parse("123405786", goal="spirl")


@pytest.mark.parametrize("row", ["PP.. K", "K ..PP"])
def test_a_space_may_part_the_exit_from_its_row(row):
    assert parse(f"2 4\n1\nAA..\n{row}") == parse(f"2 4\n1\nAA..\n{row.replace(' ', '')}")


def test_a_line_that_is_only_a_slash_is_no_row():
    assert parse("6116\n/") == parse("6116")
