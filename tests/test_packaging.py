import json
import os
import shutil
import subprocess
import sys
import zipfile

from tests.conftest import ROOT


def test_the_wheel_is_whole_and_works_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    )
    build = ["wheel", "--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", *build, "-w", tmp_path, source], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
        shipped = {name for name in wheel.namelist() if ".dist-info/" not in name}

    def files(folder):
        return {
            p.relative_to(source).as_posix() for p in (source / folder).rglob("*") if p.is_file()
        }

    assert shipped == files("resume_ner") | {f"resume_ner/{name}" for name in files("models")}

    def python(program):
        checked = f"import resume_ner, sys; assert resume_ner.__file__.startswith({str(site)!r})\n"
        return subprocess.run(
            [sys.executable, "-c", checked + program],
            input="深圳市A公司董事兼财务部经理".encode(),
            capture_output=True,
            cwd=site,
            env={**os.environ, "PYTHONPATH": str(site)},
        )

    modules = [
        n[:-3].replace("/", ".").removesuffix(".__init__") for n in shipped if n.endswith(".py")
    ]
    assert python(f"import {', '.join(modules)}").returncode == 0

    without_torch = "sys.modules['torch'] = None; from resume_ner.cli.main import cli; cli(%r)"
    result = python(without_torch % ["split", "-"])
    assert [a["position"] for a in json.loads(result.stdout)["appointments"]] == ["董事", "经理"]
    corpus = site / "a.bmes"
    corpus.write_text("局 S-ORG\n", "utf-8")
    result = python(
        without_torch % ["train", "bilstm-crf", "--train", "a.bmes", "--dev", "a.bmes", "-o", "m"]
    )
    assert result.returncode == 1
    assert b'pip install ".[train]"' in result.stderr
