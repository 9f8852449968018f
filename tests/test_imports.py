"""import-linter compares siblings only, so it would miss a circle through a package's `__init__`."""

import grimp


def test_no_module_imports_one_that_leads_back_to_it():
    graph = grimp.build_graph("rules", "tui", cache_dir=None)
    circles = [
        (module, *way_back)
        for module in sorted(graph.modules)
        for imported in graph.find_modules_directly_imported_by(module)
        if (way_back := graph.find_shortest_chain(imported, module))
    ]
    assert "tui.boards.board" in graph.modules
    assert circles == []
