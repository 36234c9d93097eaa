"""The package's command and stubs, the Debian package, and the examples."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import _boulevard_command
import pytest
from running import ROOT, TOWN, answer, build_folder, command

import boulevard


def output_of(*arguments, **options):
    done = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_command_is_in_the_package(tmp_path):
    assert command("--version", cwd=tmp_path).stdout == f"boulevard {boulevard.__version__}\n"
    assert command("run", "--seed", "x").returncode == 2


def test_the_stubs_name_all_that_the_module_has():
    folder = Path(boulevard.__file__).parent
    tree = ast.parse((folder / "_core.pyi").read_text())
    declared = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    present = {*dir(boulevard._core), *dir(boulevard._core.Handle)} - {"version"}
    assert declared == {name for name in present if not name.startswith("_")}
    assert (folder / "py.typed").is_file()


@pytest.mark.parametrize(
    "arguments", [("-c", "import boulevard"), ("-c", "import _boulevard_command as c; c.main()")]
)
def test_a_missing_library_is_named_with_its_package(tmp_path, arguments):
    site = tmp_path / "site"
    shutil.copytree(Path(boulevard.__file__).parents[1], site)
    for path in (*site.glob("boulevard/_core*.so"), site / "boulevard/bin/boulevard"):
        path.write_bytes(path.read_bytes().replace(b"libtbb.so.12\0", b"libtbb.so.99\0"))
    done = subprocess.run([sys.executable, *arguments], cwd=site, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.endswith(
        "lacks libtbb.so.99. On Debian or Ubuntu, run: sudo apt-get install libtbb99\n"
    )


def test_libraries_map_to_debians_packages():
    libraries = ["libbz2.so.1.0", "libz.so.1", "libstdc++.so.6"]
    assert list(map(_boulevard_command.debian_package, libraries)) == ["libbz2-1.0", "zlib1g", "libstdc++6"]


def test_a_build_that_lacks_libraries_names_all_their_packages(tmp_path):
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("TBB", "CLI11")]
    done = subprocess.run(
        ["cmake", "-S", ROOT, "-B", tmp_path, "-GNinja", *hidden], capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "sudo apt-get install libtbb-dev libcli11-dev" in done.stderr


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="this system has no dpkg-dev")
def test_the_debian_package_runs_and_a_game_builds_against_it(tmp_path):
    output_of("cpack", "--config", build_folder() / "CPackConfig.cmake", "-B", tmp_path)
    [package] = tmp_path.glob("*.deb")
    assert {"libtbb12", "libc6"} <= set(
        re.findall(r"lib[\w.+-]+", output_of("dpkg-deb", "-f", package, "Depends"))
    )
    output_of("dpkg-deb", "-x", package, tmp_path / "root")
    prefix = tmp_path / "root/usr"
    job = ("run", TOWN, "--wander", "20,20", "--for", 5)
    assert answer(*job)["state_hash"] in output_of(prefix / "bin/boulevard", *job, "--json")

    symbols = output_of("nm", "-DC", "--defined-only", next(prefix.rglob("libboulevard.so"))).splitlines()
    assert [line for line in symbols if "boulevard::v1::" not in line] == []
    output_of(
        "cmake", "-S", ROOT / "examples", "-B", tmp_path / "game", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}"
    )
    output_of("cmake", "--build", tmp_path / "game")
    assert output_of(tmp_path / "game/crash").startswith("crashed into a car")


def test_the_max_pressure_example_beats_fixed_time():
    lines = output_of(sys.executable, ROOT / "examples/max_pressure.py").splitlines()
    default_kmh, controlled_kmh, fixed_kmh = (float(line.split()[-2]) for line in lines)
    assert controlled_kmh != default_kmh
    assert controlled_kmh > fixed_kmh > 5
