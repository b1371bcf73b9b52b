"""`judge grade` on archives, and on solvers of several files. tests/grade has the layouts."""
import ctypes
import io
import stat
import struct
import subprocess
import tarfile
import zipfile
import zlib

import pytest

RIGHT = "def f(x): return 2 * x"
WRONG = "def f(x): return 0"
DEFLATE64 = 9

pytestmark = pytest.mark.needs("python")


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data, zipfile.ZIP_DEFLATED, 1)
    return content.getvalue()


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def with_field(archive, local_at, central_at, form, value):
    """A zip of one entry, with a field changed in both of its headers."""
    changed = bytearray(archive)
    struct.pack_into(form, changed, local_at, value)
    struct.pack_into(form, changed, archive.rindex(b"PK\1\2") + central_at, value)
    return bytes(changed)


@pytest.fixture
def course(suite):
    return suite.problem([([4], 8)], {}, id="double", signature="f(x: int) -> int")


def grade(suite, submissions):
    arguments = ["grade", submissions, "--out", "out", "--format", "json"]
    return suite.judge(*arguments, env={"LC_ALL": "C"}).exits(0)


def scores(result):
    return {run["student"]: run["score"] for run in result.runs}


def test_a_bad_archive_is_refused_for_its_student_alone(course):
    sound = zipped({"double.py": RIGHT})
    bad = {
        "up": (zipped({"double.py": RIGHT, "../x.py": ""}), "leads out"),
        "link": (zipped({"double.py": RIGHT, link("x.py"): "../good/double.py"}), "is a link"),
        "large": (zipped({"double.py": RIGHT, "x.bin": bytes(65 << 20)}), "more than 64 MB"),
        "cut": (sound[:-30], "damaged"),
        "empty": (zipped({}), "it is empty"),
        "blank": (b"", "it is empty"),
        "odd": (with_field(sound, 8, 10, "<H", DEFLATE64), "compression method"),
        "locked": (with_field(sound, 6, 8, "<H", 1), "password"),
        "liar": (with_field(zipped({"double.py": "#" * (3 << 20)}), 22, 24, "<I", 9), "refused"),
        "deep": (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": sound})})}), "too many"),
    }
    files = {f"class/{name}.zip": archive for name, (archive, _) in bad.items()}
    course.write("all.zip", zipped({**files, "class/good.zip": sound}))
    result = grade(course, "all.zip")
    assert scores(result) == {"good": 100, **dict.fromkeys(bad, 0)}
    messages = {run["student"]: run.get("message") for run in result.runs}
    for name, (_, cause) in bad.items():
        assert messages[name].startswith("missing") and cause in messages[name]


def test_a_bad_entry_of_the_download_is_refused_alone(course):
    files = {
        "a/double.py": WRONG,
        "b/../a/double.py": RIGHT,
        link("c/double.py"): "../d/double.py",
        "d/double.py": RIGHT,
        "e/double.py": RIGHT + " " * (3 << 20),
        "f/.DS_Store": "",
        "/top.py": RIGHT,
        "../up.py": RIGHT,
    }
    course.write("all.zip", zipped(files))
    result = grade(course, "all.zip")
    assert scores(result) == {"a": 0, "b": 0, "c": 0, "d": 100, "e": 0, "f": 0}
    result.says("/top.py", "../up.py", "b/../a/double.py", "larger than 2 MB")


def test_names_are_utf8_or_in_the_named_encoding(course):
    files = {"é1/double.py": RIGHT, "XX2/double.py": RIGHT, "Y3\\double.py": RIGHT}
    archive = zipped({**files, "학생4/double.py": RIGHT})
    course.write("all.zip", archive.replace(b"XX2/", "é2/".encode()).replace(b"Y3\\", b"\x823\\"))
    refused = course.judge("grade", "all.zip", "--out", "out")
    refused.exits(2).says("all.zip", "\\x823/double.py", "--encoding")
    course.write("judge.json", {"encoding": "cp437"})
    result = grade(course, "all.zip")
    assert scores(result) == dict.fromkeys(["é1", "é2", "é3", "학생4"], 100)


def test_a_download_may_lie_in_a_folder_and_hold_resubmitted_archives(course):
    files = {
        "a_1_7_work.zip": zipped({"work/double.py": WRONG}),
        "a_1_8_work-1.zip": zipped({"work/double.py": RIGHT, "__MACOSX/work/._double.py": ""}),
        "b_2_9_Double.zip": zipped({"main.py": RIGHT.encode("utf-16")}),
    }
    course.write("class/download.zip", zipped(files))
    assert scores(grade(course, "class")) == {"a": 100, "b": 100}


def test_the_later_of_two_entries_in_a_tar_counts(course):
    with tarfile.open(course.root / "all.tar.gz", "w:gz") as archive:
        for source in WRONG, RIGHT:
            entry = tarfile.TarInfo("./all/a/double.py")
            entry.size = len(source)
            archive.addfile(entry, io.BytesIO(source.encode()))
    assert scores(grade(course, "all.tar.gz")) == {"a": 100}


def write_with_libarchive(path, files):
    """Python writes neither 7z nor zstd. The name's ending gives the format."""
    library = ctypes.CDLL("libarchive.so.13")
    library.archive_write_new.restype = library.archive_entry_new.restype = ctypes.c_void_p
    archive = ctypes.c_void_p(library.archive_write_new())
    if path.suffix == ".zst":
        library.archive_write_set_format_pax_restricted(archive)
        library.archive_write_add_filter_zstd(archive)
    else:
        library.archive_write_set_format_filter_by_ext(archive, bytes(path))
    assert library.archive_write_open_filename(archive, bytes(path)) == 0
    for name, data in files.items():
        entry = ctypes.c_void_p(library.archive_entry_new())
        library.archive_entry_set_pathname_utf8(entry, name.encode())
        library.archive_entry_set_mode(entry, stat.S_IFREG | 0o644)
        library.archive_entry_set_size(entry, ctypes.c_int64(len(data)))
        library.archive_write_header(archive, entry)
        library.archive_write_data(archive, data, ctypes.c_size_t(len(data)))
        library.archive_entry_free(entry)
    assert library.archive_write_free(archive) == 0


@pytest.mark.parametrize("ending", ["7z", "tar", "tgz", "tar.bz2", "tar.xz", "tar.zst"])
def test_each_kind_of_archive_is_read_whole_or_not_at_all(course, ending):
    own, whole = course.root / f"own.{ending}", course.root / f"all.{ending}"
    write_with_libarchive(own, {"double.py": RIGHT.encode()})
    files = {"학생/double.py": WRONG.encode(), f"b.{ending.upper()}": own.read_bytes()}
    write_with_libarchive(whole, files)
    assert scores(grade(course, whole.name)) == {"학생": 0, "b": 100}
    whole.write_bytes(whole.read_bytes()[:whole.stat().st_size // 2 - 1][:1700])
    course.judge("grade", whole.name, "--out", "out").exits(2).says("incomplete")


def rar(files):
    """In version 4 of the format, with no compression."""
    def block(kind, flags, fields):
        header = struct.pack("<BHH", kind, flags, 7 + len(fields)) + fields
        return struct.pack("<H", zlib.crc32(header) & 0xFFFF) + header

    content = b"Rar!\x1a\7\0" + block(0x73, 0, bytes(6))
    for name, data in files.items():
        sizes = struct.pack("<II", len(data), len(data))
        facts = struct.pack("<BIIBBHI", 3, zlib.crc32(data), 0, 20, 0x30, len(name), stat.S_IFREG)
        content += block(0x74, 0x8000, sizes + facts + name.encode()) + data
    return content + block(0x7B, 0, b"")


def test_a_rar_is_not_taken_for_the_last_zip_in_it(course):
    own = rar({"double.py": RIGHT.encode(), "data.zip": zipped({"notes.txt": ""})})
    course.write("all.rar", rar({"a.rar": own, "b.zip": zipped({"double.py": WRONG})}))
    assert scores(grade(course, "all.rar")) == {"a": 100, "b": 0}


@pytest.mark.parametrize(
    "field, cause",
    [
        ((6, 8, "<H", 1), "it needs a password"),
        ((8, 10, "<H", DEFLATE64), "compression method"),
        ((14, 16, "<I", 1), "CRC"),
    ],
)
def test_a_fault_in_the_download_gives_nobody_a_zero(course, field, cause):
    course.write("all.zip", with_field(zipped({"a/double.py": RIGHT}), *field))
    result = course.judge("grade", "all.zip", "--out", "out")
    result.exits(2).says("all.zip", "cannot unpack a/double.py", cause)
    assert not (course.root / "out/grades.csv").exists()


LACKS_GZIP = """
int archive_read_support_filter_program_signature(void *, const char *, const char *, long);
int archive_read_support_filter_gzip(void *archive) {
    archive_read_support_filter_program_signature(archive, "gzip -d", "\\x1f\\x8b", 2);
    return -20;
}
"""


def libarchive_without_gzip(course):
    """The folder of a library that falls back on gzip, and leaves all else to the real one."""
    source = course.write("lib/lacks.c", LACKS_GZIP)
    real = subprocess.check_output(["cc", "-print-file-name=libarchive.so.13"], text=True).strip()
    for arguments in (
        ["-o", "real.so", f"-Wl,-soname,{real}"],
        ["-o", "libarchive.so.13", "-Wl,--no-as-needed", "real.so"],
    ):
        command = ["cc", "-shared", "-fPIC", source, *arguments]
        subprocess.run(command, cwd=source.parent, check=True)
    return source.parent


@pytest.mark.needs("c")
def test_no_outside_program_unpacks_a_download(course):
    env = {"LD_LIBRARY_PATH": libarchive_without_gzip(course)}
    for name in "all.tar.xz", "all.tgz":
        write_with_libarchive(course.root / name, {"a/double.py": RIGHT.encode()})
    course.judge("grade", "all.tar.xz", "--out", "out", env=env).exits(0)
    course.judge("grade", "all.tgz", "--out", "out", env=env).exits(2).says("all.tgz")


def test_each_problem_may_have_a_download_of_its_own(course):
    course.problem([([4], 0)], {}, id="zero", signature="f(x: int) -> int")
    course.write("class/double.zip", zipped({"a_1_7_x.py": RIGHT, "b_2_8_y.py": WRONG}))
    course.write("class/zero.zip", zipped({"b_2_9_x.py": WRONG}))
    assert [(run["student"], run["verdict"]) for run in grade(course, "class").runs] == [
        ("a", "AC"), ("a", "SK"), ("b", "WA"), ("b", "AC")]


def test_half_a_download_is_an_error(course):
    course.write("all.zip", zipped({f"s{n}/double.py": RIGHT for n in range(9)})[:300])
    course.judge("grade", "all.zip", "--out", "out").exits(2).says("all.zip", "incomplete")


@pytest.mark.needs("c")
def test_a_solver_of_several_files_is_built_without_the_scraps(course):
    files = {
        "a_1_5_double-1.c": '#include "twice.h"\nint f(int x) { return twice(x); }',
        "a_1_6_twice-1.h": "int twice(int x);",
        "a_1_7_twice-1.c": '#include "twice.h"\nint twice(int x) { return 2 * x; }',
        "a_1_8_scrap.c": "int (",
    }
    course.write("all.zip", zipped(files))
    result = grade(course, "all.zip").says("a_1_8_scrap.c was not used")
    assert scores(result) == {"a": 100}
