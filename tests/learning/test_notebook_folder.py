from rd_widgets.learning.notebook_folder import hand_out


def test_pupils_get_no_answers(tmp_path):
    hand_out(tmp_path)
    assert (tmp_path / "Welcome.ipynb").exists()
    assert (tmp_path / "rules/jumps.toml").exists()
    assert not (tmp_path / "teacher").exists()


def test_a_second_time_overwrites_nothing(tmp_path):
    hand_out(tmp_path)
    (tmp_path / "Welcome.ipynb").write_text("mine")
    added = hand_out(tmp_path, teacher=True)
    assert {path.parent.name for path in added} == {"teacher"}
    assert (tmp_path / "Welcome.ipynb").read_text() == "mine"
