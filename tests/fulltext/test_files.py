import bz2
import gzip
import io
import lzma
import random
import tarfile
import zipfile

import pytest

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import files, formats, safe_xml

CONTENT = {"a.xml": b"one", "in/b.xml.gz": gzip.compress(b"two"), "../c": b"three", "in/._b": b"hidden"}


def tar(content):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, data in content.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def zipped(content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in content.items():
            archive.writestr(name, data)
    return buffer.getvalue()


PACKERS = {
    "tar": tar,
    "tar.gz": lambda content: gzip.compress(tar(content), 1),
    "tar.xz": lambda content: lzma.compress(tar(content), preset=0),
    "tar.bz2": lambda content: bz2.compress(tar(content)),
    "zip": zipped,
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "no-suffix"


def unpacked(path):
    return [(m.name.removeprefix(str(path)), m.stream.read(), m.size) for m in files.members(path)]


def test_discover(tmp_path):
    for name in ("b.xml", "sub/a.xml", ".hidden", ".git/config"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "sub/loop").symlink_to(tmp_path)
    (tmp_path / "self").symlink_to(tmp_path / "self")
    assert files.discover([tmp_path / "b.xml", tmp_path]) == [tmp_path / "b.xml", tmp_path / "sub/a.xml"]
    with pytest.raises(InputError, match="nowhere does not exist"):
        files.discover([tmp_path / "nowhere"])


@pytest.mark.parametrize("kind", PACKERS)
def test_archives_are_streamed_and_never_extracted(path, kind):
    path.write_bytes(PACKERS[kind](CONTENT))
    assert files.is_archive(path)
    assert unpacked(path) == [("/a.xml", b"one", 3), ("/in/b.xml.gz", b"two", None), ("/../c", b"three", 5)]
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("compress", [bytes, gzip.compress, lzma.compress, bz2.compress])
def test_a_lone_file(path, compress):
    path.write_bytes(compress(b"one"))
    assert not files.is_archive(path)
    assert unpacked(path)[0][:2] == ("", b"one")


@pytest.mark.parametrize("kind", PACKERS)
@pytest.mark.parametrize("kept", [4608, 6000])  # The first is where a tar's second member starts.
def test_a_cut_archive_is_never_taken_for_whole(path, kind, kept):
    noise = random.Random(1).randbytes
    path.write_bytes(PACKERS[kind]({"a": noise(4096), "b": noise(4096)})[:kept])
    with pytest.raises(InputError, match="cut short or damaged"):
        unpacked(path)


def test_a_damaged_member_spares_the_others(path):
    path.write_bytes(tar({"a.gz": gzip.compress(b"one" * 99)[:20], "b": b"two"}))
    members = files.members(path)
    stream = next(members).stream
    with pytest.raises(InputError, match=r"a\.gz is cut short"):
        stream.read()
    assert next(members).stream.read() == b"two"


@pytest.mark.parametrize("kind", ["tar.xz", "zip"])
def test_a_bomb_is_refused(path, kind, monkeypatch):
    monkeypatch.setattr(files, "FREE_BYTES", 1 << 20)
    path.write_bytes(PACKERS[kind]({"a": bytes(8 << 20)}))
    with pytest.raises(InputError, match="100 times its size"):
        unpacked(path)


def both_ways(content):
    yield lambda: safe_xml.parse(io.BytesIO(content)).text
    yield lambda: [element.text for element in safe_xml.elements(io.BytesIO(content), ["a"])].pop()


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (b"\n <?xml version='1.0'?><a>1&ndash;3 &agr;&amp;<![CDATA[&beta;]]></a>", "1–3 α&&beta;"),
        ("<?xml version='1.0' encoding='UTF-8'?><a>é&beta;</a>".encode("utf-16"), "éβ"),
        ("<?xml version='1.0' encoding='ISO-8859-1'?><a>é&beta;</a>".encode("latin-1"), "éβ"),
        (b'<!DOCTYPE a PUBLIC"-//X" "absent.dtd" [<!ENTITY own "mine">]><a>&own;</a>', "mine"),
        (b"<a>" + b"&beta;x" * 100_000 + b"</a>", "βx" * 100_000),
    ],
    ids=["named", "utf-16", "latin-1", "own", "across chunks"],
)
def test_entities(content, text):
    assert [parse() for parse in both_ways(content)] == [text, text]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><a>&e9;</a>', "entities expand"),
        ("<a>" * 300 + "</a>" * 300, "256 levels"),
        ("<a>1&nosuch;3</a>", "not well formed"),
        ('<!DOCTYPE a SYSTEM "absent.dtd"><a>1&nosuch;3</a>', "not well formed"),
        ("<a><b>", "not well formed"),
    ],
    ids=["expansion", "nesting", "unknown entity", "unknown entity with a DTD", "cut"],
)
def test_refusals(content, message):
    for parse in both_ways(content.encode()):
        with pytest.raises(InputError, match=message):
            parse()


@pytest.mark.parametrize(
    "doctype", ['[<!ENTITY x SYSTEM "{text}">]', 'SYSTEM "{dtd}"', '[<!ENTITY % p SYSTEM "{dtd}">%p;]']
)
def test_no_other_file_is_read(tmp_path, doctype):
    (tmp_path / "text").write_text("outside")
    (tmp_path / "dtd").write_text('<!ENTITY x "outside">')
    doctype = doctype.format(text=(tmp_path / "text").as_uri(), dtd=(tmp_path / "dtd").as_uri())
    for parse in both_ways(f"<!DOCTYPE a {doctype}><a>&x;</a>".encode()):
        with pytest.raises(InputError):
            parse()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("f", b"\x89PNG\r\n"),
        ("README", b"Hello"),
        ("s1.xml", b"<sbml/>"),
        ("PMC1.1/PMC1.1.txt", b"Moths hum"),
    ],
)
def test_companion_files_are_not_data(read, name, content):
    with pytest.raises(formats.NotData, match=name):
        read(content, name)


def test_errors_name_the_file(read, article):
    with pytest.raises(InputError, match=r"cut\.xml: its XML is not well formed"):
        read(article()[:-5], "cut.xml")
    with pytest.raises(formats.UnknownFormat, match=r"works\.dat") as refusal:
        read("Moths hum", "works.dat")
    assert not isinstance(refusal.value, formats.NotData)
