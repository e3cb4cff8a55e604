"""No modules import each other in a circle, even for types or inside a function."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def circle_in(package):
    """The modules of one import circle, or an empty list if there is none."""
    graph = grimp.build_graph(package, exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_the_game_has_no_import_circle():
    assert " imports ".join(circle_in("game")) == ""


@pytest.mark.parametrize("opening", ["if TYPE_CHECKING:", "def later():"])
def test_a_circle_is_found_even_if_it_never_runs(tmp_path, monkeypatch, opening):
    (package := tmp_path / "circular").mkdir()
    (package / "__init__.py").touch()
    (package / "first.py").write_text("import circular.second\n")
    (package / "second.py").write_text(f"{opening}\n    import circular.first\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert set(circle_in("circular")) == {"circular.first", "circular.second"}
