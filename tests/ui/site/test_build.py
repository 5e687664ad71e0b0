import pytest
from click.testing import CliRunner

from ui.site.build import main


@pytest.mark.parametrize(
    ("options", "cause"),
    [([], "holds other files"), (["--server", "javascript:1"], "must begin with https://")],
)
def test_a_build_that_could_do_harm_is_refused(tmp_path, options, cause):
    (tmp_path / "index.html").write_text("My own page")
    result = CliRunner().invoke(main, [str(tmp_path), *options])
    assert result.exit_code == 2 and cause in result.output
    assert [file.read_text() for file in tmp_path.iterdir()] == ["My own page"]
