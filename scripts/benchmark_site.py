"""How long a large site takes to build, against MkDocs alone on the same rendered pages.

Then how soon `kurabe serve` shows an edit, there and on a copy of the project's own site.
The large site is made up, and both are in a temporary folder. Exits with 1 if a target is missed.
"""

import argparse
import gzip
import json
import shutil
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from bootstrap.checks import find_browser
from kurabe.records.layout import Site
from made_up_site import RESULTS_A_RUN, RUNS_A_POST, make_site
from process_cost import Cost, cost_of
from serving_cost import serving_cost

# Stock Material with its search, and without the navigation that would list every page on every page.
_MKDOCS_ALONE = {
    "site_name": "Made-up results",
    "theme": {"name": "material", "font": False},
    "nav": ["index.md"],
    "plugins": ["search"],
    "markdown_extensions": ["admonition", "attr_list", "footnotes", "md_in_html", "pymdownx.superfences"],
}


def _measure(label: str, *arguments: str | Path, folder: Path | None = None) -> Cost:
    cost = cost_of([sys.executable, "-m", *map(str, arguments)], subprocess.DEVNULL, folder=folder)
    if cost.failed:
        raise SystemExit(f"{label} failed")
    print(f"{label:34} {cost.wall:7.1f} s wall {cost.cpu:7.1f} s CPU {cost.megabytes:6.0f} MB", flush=True)
    return cost


def _build(label: str, site: Site, folder: Path | None = None) -> Cost:
    return _measure(label, "kurabe", "build", "--site", site.root, folder=folder)


def _against(checkout: Path, runs: int, cpu: bool) -> bool:
    """Cold builds of one site by another checkout and by this one, at once, so that other load hits both."""
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        ours = make_site(Path(scratch, "ours"), runs)
        theirs = Site(shutil.copytree(ours.root, Path(scratch, "theirs")))
        # `python -m` looks in its working directory first.
        earlier = pool.submit(_build, f"kurabe build, {checkout.name}", theirs, checkout / "runner")
        now, before = _build("kurabe build", ours), earlier.result()
    return _meets(f"against {checkout.name}", now.cpu / before.cpu if cpu else now.wall / before.wall, 1.15)


def _mkdocs_alone(site: Site) -> Cost:
    config = site.root / "alone.yml"
    settings = _MKDOCS_ALONE | {"docs_dir": str(site.scratch("build") / "pages"), "site_dir": "alone"}
    config.write_text(json.dumps(settings), encoding="utf-8")
    return _measure("MkDocs alone", "mkdocs", "build", "--quiet", "--config-file", config)


def _heaviest_load(built: Path) -> tuple[int, str]:
    """All that Chromium fetches, compressed, for the largest page of each section in each language."""
    largest: dict[tuple[str, ...], Path] = {}
    for page in sorted(built.rglob("index.html"), key=lambda path: path.stat().st_size):
        parts = page.relative_to(built).parts
        largest[parts[: 2 if parts[0] == "en" else 1]] = page
    fetched: set[str] = set()

    class Counting(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            fetched.add(self.translate_path(self.path))

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Counting, directory=str(built)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    loads = []
    with server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        for address in (page.relative_to(built).as_posix() for page in largest.values()):
            fetched.clear()
            with browser.new_context() as context:
                context.new_page().goto(
                    f"http://127.0.0.1:{server.server_port}/{address}", wait_until="networkidle"
                )
            loads.append((sum(len(gzip.compress(Path(file).read_bytes(), 6)) for file in fetched), address))
        server.shutdown()
    return max(loads)


def _meets(label: str, figure: float, limit: float) -> bool:
    print(f"{label:52} {figure:7.2f}  at most {limit:<5g} {'ok' if figure <= limit else 'MISSED'}")
    return figure <= limit


def _serves(label: str, site: Site, limit: float, cpu: bool) -> bool:
    cost = serving_cost(site)
    print(f"serve, {label}: a line {cost.wall:.2f} s wall, a title {cost.title_wall:.2f} s wall")
    unit = "s CPU" if cpu else "s"
    return all(
        [
            _meets(f"serve, {label}: a line, {unit}", cost.cpu if cpu else cost.wall, limit),
            _meets(f"serve, {label}: a title, {unit}", cost.title_cpu if cpu else cost.title_wall, limit),
            _meets(f"serve, {label}: idle, % of a core", 100 * cost.idle, 2),
        ]
    )


def _serves_both(large: Site, cpu: bool) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        ours, copy = Site(Path(__file__).resolve().parent.parent), Site(Path(scratch))
        shutil.copytree(ours.data, copy.data)
        shutil.copytree(ours.sources, copy.sources)
        shutil.copy(ours.config, copy.config)
        return all([_serves("our site", copy, 2, cpu), _serves("the large site", large, 5, cpu)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="the size of the large site (default: 1000)")
    parser.add_argument("--cpu", action="store_true", help="take ratios of CPU time, on a busy machine")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="only compare with that release")
    parser.add_argument("--serve", action="store_true", help="only time `kurabe serve`")
    options = parser.parse_args()
    runs = options.runs
    print(f"{runs:,} runs, {runs * RESULTS_A_RUN:,} results, {runs // RUNS_A_POST:,} posts in each language")
    if options.against:
        return 0 if _against(options.against, runs, options.cpu) else 1
    with tempfile.TemporaryDirectory() as scratch:
        if options.serve:
            return 0 if _serves_both(make_site(Path(scratch), runs), options.cpu) else 1
        tenth = _build("kurabe build, a tenth of the data", make_site(Path(scratch, "tenth"), runs // 10))
        site = make_site(Path(scratch, "whole"), runs)
        cold, warm = _build("kurabe build", site), _build("kurabe build, warm cache", site)
        alone = _mkdocs_alone(site)
        size, address = _heaviest_load(site.root / "site")
        serves = _serves_both(site, options.cpu)

    def ratio(cost: Cost, base: Cost) -> float:
        return cost.cpu / base.cpu if options.cpu else cost.wall / base.wall

    met = [
        serves,
        _meets("against MkDocs alone", ratio(cold, alone), 3),
        _meets("against MkDocs alone, warm cache", ratio(warm, alone), 1.5),
        _meets("ten times the data", ratio(cold, tenth), 12),
        _meets("peak memory, GB", max(cold.megabytes, warm.megabytes) / 1000, 1.5),
        _meets(f"kB compressed, {address}", size / 1000, 500),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
