import gzip
import sys
from pathlib import Path

import pytest

import pyplanner
from pyplanner.errors import PlannerError
from pyplanner.files import (
    ENCODING_VARIABLE,
    check_keys,
    check_version,
    decode_text,
    parse_json,
    parse_yaml,
    read_text,
)

TEXT = "café\nsecond\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        gzip.compress("café\n".encode()) + gzip.compress(b"second\n"),
    ],
)
def test_text_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "f").write_bytes(data)
    assert read_text(tmp_path / "f") == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"x" * 2000, "larger than the limit"),
        (gzip.compress(b"x" * 100_000), "larger than the limit"),
        (gzip.compress(bytes(range(1, 200)))[:-20], "cut short"),
        (b"\x1f\x8bnonsense here", "damaged"),
        (b"PK\x03\x04\0\0", "not a text file"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, data, cause):
    (tmp_path / "bad").write_bytes(data)
    with pytest.raises(PlannerError, match=f"bad .*{cause}"):
        read_text(tmp_path / "bad", max_bytes=1000)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("id,instruction\nt1,把苹果放进冰箱\nt2,打开冰箱\n", "gbk"),
        ("version: 1\nthings:\n  红富士: Apple\n", "gbk"),
        ("instruction\n把蘋果放進冰箱\n", "gb18030"),
        ("instruction\nDon\u2019t open the fridge\n", "cp1252"),
        ("things:\n  Äpfel: Apple\n  Kühlschrank: Fridge\n", "cp1252"),
        ("# coding: latin-1\nthings: {évier: Sink, 苹果: Apple}\n", "utf-8"),
        ("", "utf-8"),
    ],
)
def test_a_national_encoding_is_never_garbled(tmp_path, text, encoding):
    (tmp_path / "f").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "f") == text


CHINESE = ["苹果", "关灯", "厨房", "把鸡蛋放到碗里", "把蘋果放進冰箱", "打开电视。坐在沙发上"]
WESTERN = ["Heat to 40°C", "Põe a maçã na geladeira", "Åse", "Größe", "Sië Vüvö-Luçvösö", "naïve"]
FILES = [
    "id,instruction\nt1,{}\n",
    "tasks:\n  - instruction: {}\n    goal: [(in Apple Fridge)]\n    scene: kitchen\n",
    "id,instruction\n" + "1,Put the apple in the fridge.\n" * 20_000 + "2,{}\n",
]


@pytest.mark.parametrize(
    ("encoding", "phrases"),
    [
        ("gbk", CHINESE),
        ("cp1252", WESTERN),
        *((name, [*CHINESE, *WESTERN, "ok 🙂"]) for name in ("utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_one_phrase_among_ascii_tells_the_encoding(encoding, phrases):
    for text in (file.format(phrase) for file in FILES for phrase in phrases):
        assert decode_text(text.encode(encoding), "f")[-99:] == text[-99:]


def test_shipped_and_ascii_files_do_not_load_chardet(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "chardet", object())
    (tmp_path / "f").write_text("plain")
    assert read_text(tmp_path / "f") == "plain"
    assert "苹果" in read_text(next(Path(pyplanner.__file__).parent.rglob("zh.yaml")))


def test_without_chardet_unicode_is_read_and_the_rest_names_the_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert {decode_text(TEXT.encode(name), "f") for name in ("utf-8-sig", "utf-16")} == {TEXT}
    with pytest.raises(PlannerError, match="pip install -U chardet"):
        decode_text(TEXT.encode("cp1252"), "f")


@pytest.mark.parametrize(
    ("text", "encoding"), [("piña: Apple", "windows-1252"), ("яблоко", "cp1251"), ("杯", "cp936")]
)
def test_a_named_encoding_decides_and_leaves_utf8_alone(tmp_path, monkeypatch, text, encoding):
    monkeypatch.setenv(ENCODING_VARIABLE, encoding)
    for saved_as in (encoding, "utf-8"):
        (tmp_path / "f").write_bytes(text.encode(saved_as))
        assert read_text(tmp_path / "f") == text


@pytest.mark.parametrize("encoding", ["", "latin-1", "gbk"])
def test_every_shipped_file_reads_as_utf8(monkeypatch, encoding):
    monkeypatch.setenv(ENCODING_VARIABLE, encoding)
    shipped = list(Path(pyplanner.__file__).parents[1].glob("pyplanner*/**/*.yaml"))
    assert shipped
    for path in shipped:
        assert read_text(path) == path.read_text(encoding="utf-8"), path


def test_yaml_keeps_everyday_words_as_words():
    parsed = parse_yaml("[on, off, no, True, 2020-01-01]", source="f")
    assert parsed == ["on", "off", "no", True, "2020-01-01"]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: 1\nb: 2\na: 3", "line 3.*already on line 1"),
        ("a: [1,\nb: }", "line 2"),
        ("[" * 100_000, "nest(ed deeper|ing depth)"),
        (BOMB, "expand too far"),
    ],
    ids=["repeat", "syntax", "nesting", "aliases"],
)
def test_bad_yaml_is_refused(text, cause):
    with pytest.raises(PlannerError, match=cause):
        parse_yaml(text, source="f")


def test_bad_json_gives_its_line_in_the_file():
    with pytest.raises(PlannerError, match="f, line 8"):
        parse_json("{\n]", source="f", first_line=7)


def test_keys_match_in_any_case_and_an_unknown_one_gets_a_suggestion():
    assert check_keys({"Scene-Dir": 1}, ["scene_dir"], source="f") == {"scene_dir": 1}
    with pytest.raises(PlannerError, match=r"f, line 2: unknown key 'scen'\. Did you mean 'scene'"):
        check_keys(parse_yaml("sim: a\nscen: b", source="f"), ["sim", "scene"], source="f")


def test_a_newer_format_is_refused():
    with pytest.raises(PlannerError, match="Upgrade"):
        check_version("2", 1, source="f")
