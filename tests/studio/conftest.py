import shutil

import pytest
from playwright.sync_api import expect

from tests.browser import Visit, chromium  # noqa: F401
from tests.studio.driver import PATIENCE, Studio

LAPTOP = {"width": 1366, "height": 768}
expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="session")
def one_studio(tmp_path_factory):
    """Starting one takes seconds, so the tests share it."""
    folder = tmp_path_factory.mktemp("studio") / "games"
    folder.mkdir()
    with Studio(folder) as running:
        yield running


@pytest.fixture
def studio(one_studio):
    """In an empty folder, with no scenario open. Each test uses file names of its own, since drafts are kept."""
    yield one_studio
    one_studio.do("close")
    for path in one_studio.folder.iterdir():
        shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()


@pytest.fixture
def seen(chromium, studio):  # noqa: F811
    """The studio's page, which must end with no error and no request to anywhere else."""
    context = chromium.new_context(viewport=LAPTOP)
    context.set_default_timeout(1000 * PATIENCE)
    visit = Visit(page := context.new_page())
    page.on("pageerror", lambda error: visit.noted.append(str(error)))
    page.on("console", lambda line: line.type in ("error", "warning") and visit.noted.append(line.text))
    own = studio.address.partition("?")[0]
    page.on("request", lambda request: request.url.startswith((own, "data:")) or visit.noted.append(request.url))
    page.goto(studio.address)
    yield visit
    context.close()
    assert visit.noted == []


@pytest.fixture
def page(seen):
    return seen.page
