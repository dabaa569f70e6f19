"""Built sites, a server that holds them under a sub-path, and Chromium."""

import functools
import os
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from filelock import FileLock

from bootstrap.checks import find_browser
from kurabe.records.layout import Site
from kurabe.site.context import Identity
from kurabe.site.mkdocs_commands import build_into
from kurabe.site.scaffold import create_site

SUB_PATH = "/some/where/"


@pytest.fixture(scope="session")
def new_site(tmp_path_factory):
    """`new_site()` is an empty `Site` that builds; `new_site(url=...)` gives it an address."""

    def make(name="Test bench", **identity):
        folder = tmp_path_factory.mktemp("site")
        create_site(folder, Identity(name, **identity))
        return Site(folder)

    return make


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """`build(site)` builds strictly, and gives the folder of the result."""

    def run(site):
        folder = tmp_path_factory.mktemp("built")
        build_into(site, folder)
        return folder

    return run


@pytest.fixture(scope="session")
def own_site(root, new_site):
    """A copy of the project's own site, so that tests share no cache and no lock."""
    site = new_site()
    for folder in ("data", "site_src"):
        shutil.rmtree(site.root / folder)
        shutil.copytree(root / folder, site.root / folder)
    shutil.copy(root / "mkdocs.yml", site.config)
    return site


@pytest.fixture(scope="session")
def built(own_site, build, tmp_path_factory):
    """The project's own site, built once for all of xdist's workers. No test may change it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "own-site"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            build(own_site).rename(folder)
    return folder


class _UnderSubPath(SimpleHTTPRequestHandler):
    # Windows may have another type for scripts in its registry, which a browser refuses for modules.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {".js": "text/javascript"}

    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH[:-1]) if inside else "/outside-the-site")

    def send_error(self, code, *arguments):
        """As GitHub Pages does: the one page at the root, for a wrong address in any folder."""
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(Path(self.directory, "404.html").read_bytes())

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def host():
    """`host(folder)` serves a built site, and gives its address, which ends in a sub-path and a slash."""
    servers = []

    @functools.cache
    def start(folder):
        server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_UnderSubPath, directory=folder))
        # A page that is closed while it loads breaks its connections.
        server.handle_error = lambda *arguments: None
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}{SUB_PATH}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def browser(needs):
    """The system's Chromium or Chrome, else Playwright's own."""
    needs("playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = find_browser() or playwright.chromium.executable_path
        if not Path(path).exists():
            needs(program="chromium")
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        chromium = playwright.chromium.launch(executable_path=path, args=[offline])
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """`visit(url)` opens a page; options go to its browser context, such as `java_script_enabled=False`.

    The test fails if any page logs an error, is refused a file, or asks another host for anything.
    """
    contexts, faults = [], []

    def watch(context, url):
        own = urlsplit(url).netloc

        def note_if_foreign(request):
            if request.url.startswith("http") and urlsplit(request.url).netloc != own:
                faults.append(f"request to another host: {request.url}")

        context.on("request", note_if_foreign)
        context.on("console", lambda message: message.type == "error" and faults.append(message.text))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on(
            "response", lambda reply: reply.status >= 400 and faults.append(f"{reply.status} {reply.url}")
        )

    def open_page(url, **options):
        contexts.append(context := browser.new_context(**options))
        watch(context, url)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def serious_findings(needs):
    """`serious_findings(page)` lists what axe calls serious or critical."""
    needs("axe_playwright_python")
    from axe_playwright_python.sync_playwright import Axe

    axe = Axe()

    def examine(page):
        violations = axe.run(page).response["violations"]
        serious = (found for found in violations if found["impact"] in ("serious", "critical"))
        return [(found["id"], [node["html"][:200] for node in found["nodes"][:3]]) for found in serious]

    return examine
