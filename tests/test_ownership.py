"""A file is replaced or deleted only if we wrote it, and it has not changed since."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from localregret.errors import InputError
from localregret.ownership import growing, kept_in, remove, save_text, take_folder


def kept_texts(folder):
    return sorted(file.read_text() for file in kept_in(folder))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["save", "remove", "edit"]), st.sampled_from(["a.txt", "sub/a.txt"]))))
def test_exactly_the_users_versions_that_were_in_the_way_are_kept(steps):
    with tempfile.TemporaryDirectory() as name:
        folder, edits, expected = Path(name), {}, []
        take_folder(folder)
        (folder / "sub").mkdir()
        for number, (action, file) in enumerate(steps):
            if action == "edit":
                edits[file] = f"edit {number}"
                (folder / file).write_text(edits[file])
                continue
            expected += [edits.pop(file)] if file in edits else []
            if action == "save":
                save_text(folder / file, f"output {number % 2}")
            else:
                remove([folder / file])
            assert (folder / file).exists() == (action == "save")
        assert kept_texts(folder) == sorted(expected)


def test_a_folder_that_never_held_our_output_is_refused_only_if_a_file_is_in_the_way(tmp_path):
    (tmp_path / "summary.md").write_text("mine")
    with pytest.raises(InputError, match=r"did not write: .*summary\.md"):
        take_folder(tmp_path, [tmp_path / "summary.md"])
    assert [file.name for file in tmp_path.iterdir()] == ["summary.md"]
    take_folder(tmp_path, [tmp_path / "report.html"])
    assert (tmp_path / "summary.md").read_text() == "mine"


def test_a_copy_of_the_folder_is_ours_but_a_copy_of_a_file_is_the_users(tmp_path, capsys):
    take_folder(tmp_path / "first")
    save_text(tmp_path / "first/a.txt", "ours")
    folder = shutil.copytree(tmp_path / "first", tmp_path / "second")
    shutil.copy(folder / "a.txt", folder / "b.txt")
    remove([folder / "a.txt", folder / "b.txt"])
    assert kept_in(folder) == {folder / "kept/b.txt"} and "kept/b.txt" in capsys.readouterr().err


def test_a_link_is_moved_aside_and_what_it_points_to_is_untouched(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    take_folder(tmp_path / "out")
    (tmp_path / "out/a.txt").symlink_to(tmp_path / "thesis.txt")
    save_text(tmp_path / "out/a.txt", "ours")
    assert (tmp_path / "thesis.txt").read_text() == "mine" and (tmp_path / "out/kept/a.txt").is_symlink()


def test_a_log_is_ours_after_a_kill_and_the_users_once_it_was_finished_and_edited(tmp_path):
    take_folder(tmp_path)
    log = tmp_path / "job.log"
    with suppress(KeyboardInterrupt), growing(log):
        log.write_text("half")
        raise KeyboardInterrupt
    with growing(log):
        log.write_text("whole")
    log.write_text("whole, with my notes")
    remove([log])
    assert kept_texts(tmp_path) == ["whole, with my notes"]


def test_our_files_stay_ours_when_their_subfolder_becomes_another_commands_output(tmp_path):
    take_folder(tmp_path)
    save_text(tmp_path / "figures/a.txt", "old")
    take_folder(tmp_path / "figures")
    save_text(tmp_path / "figures/a.txt", "new")
    assert not list(tmp_path.rglob("kept"))
