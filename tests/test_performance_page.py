"""scripts/write_performance.py makes the tables of docs/performance.md from saved figures."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SCRIPT, PAGE, SAVED = "scripts/write_performance.py", "docs/performance.md", "benches/figures.json"


@pytest.fixture
def copy(tmp_path):
    for name in (SCRIPT, PAGE, SAVED):
        (tmp_path / name).parent.mkdir()
        shutil.copy(ROOT / name, tmp_path / name)
    return tmp_path


def read(path):
    return path.read_text(encoding="utf-8")


def rewrite(root):
    command = [sys.executable, root / SCRIPT, "--saved"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def change_figures(root, change):
    """Calls `change` with the saved figures of the kernel that the package chose."""
    saved = json.loads(read(root / SAVED))
    change(saved["figures"][saved["machine"]["kernel"]])
    (root / SAVED).write_text(json.dumps(saved), encoding="utf-8")


def test_the_page_has_the_saved_figures(copy):
    emptied = re.sub(r"(?<= -->\n)\n[^<]*(?=<!-- end)", "", read(copy / PAGE))
    assert "ns |" not in emptied
    (copy / PAGE).write_text(emptied, encoding="utf-8")
    assert rewrite(copy).stderr == ""
    assert read(copy / PAGE) == read(ROOT / PAGE), f"run: python {SCRIPT} --saved"


def test_a_faster_peer_is_in_bold(copy):
    slower = {"seconds": 999.9e-6, "peer_seconds": 250e-6}
    change_figures(copy, lambda figures: figures["evaluate(text, rules).score"].update(slower))
    assert rewrite(copy).stderr == ""
    assert "| poker-equity | 1.0 ms | 250 µs | **0.25×** |" in read(copy / PAGE)


def test_a_missing_figure_is_named_and_the_page_is_kept(copy):
    change_figures(copy, lambda figures: figures.pop("video, a best hold"))
    done = rewrite(copy)
    assert done.returncode == 1
    assert "there is no figure 'video, a best hold'" in done.stderr
    assert read(copy / PAGE) == read(ROOT / PAGE)


def test_a_missing_marker_is_named(copy):
    (copy / PAGE).write_text(read(ROOT / PAGE).replace("<!-- end -->", "", 1), encoding="utf-8")
    assert "needs <!-- machine --> and then <!-- end -->" in rewrite(copy).stderr
