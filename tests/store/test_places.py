from pathlib import Path

from game.store.places import Places


def test_a_recent_file_moves_up_and_the_folder_is_kept():
    Places().set_library_folder(Path("/patterns"))
    for name in "bab":
        Places().add_recent(Path(f"/{name}.rle"))
    assert [path.name for path in Places().recent] == ["b.rle", "a.rle"]
    assert Places().library_folder == Path("/patterns").absolute()
