from tests.cli.conftest import balance, folder, quick_page, results  # noqa: F401
