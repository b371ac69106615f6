"""`denoise devices --check` covers every model, and reports what goes wrong."""

from itertools import islice

import pytest

from denoise import DeviceError, OptionError
from denoise.devices import checkup
from denoise.models.modes import MODES
from denoise_cli.devices import app
from denoise_weights.catalogue import OFFICIAL


@pytest.fixture
def two_cases(monkeypatch):
    monkeypatch.setattr(checkup, "cases", lambda _, every=checkup.cases: islice(every(), 2))
    monkeypatch.setattr(checkup, "SIZE", (40, 56))


def check(*flags):
    app(["--check", *flags], standalone_mode=False)


def rows(capsys):
    return [line.strip("| ").split(" | ") for line in capsys.readouterr().out.splitlines() if line.startswith("|")]


def test_every_model_and_mode_is_a_case_and_passes_on_the_cpu(monkeypatch):
    monkeypatch.setattr(checkup, "SIZE", (32, 48))
    cases = list(checkup.cases())
    files = {case.model.name.split()[0] for case in cases}
    assert files >= {*OFFICIAL, "draft_ldr.tza", "rt_hdr_alb_nrm_small.correlated.tza"}
    assert {case.mode for case in cases} == MODES.keys()
    for case in {case.mode: case for case in reversed(cases)}.values():
        (outcome,) = checkup.outcomes(case, [])
        assert outcome.agreement_db > 75 and outcome.seconds > 0


@pytest.mark.usefixtures("two_cases")
def test_sound_devices_pass(machine, capsys):
    machine.plan(devices=["cuda:0", "gpu:0"])
    check()
    heading, _, *found = rows(capsys)
    assert heading == ["Model", "Mode", "cpu", "cuda:0", "gpu:0"] and len(found) == 2
    assert all(" dB, " in cell and "FAILED" not in cell for row in found for cell in row[2:])


@pytest.mark.usefixtures("two_cases")
@pytest.mark.parametrize("fault", [{"frame": "wrong"}, {"check": "wrong"}, {"frame": "abort"}, {"open": "raise"}])
def test_a_failure_costs_only_its_own_cell(machine, capsys, fault):
    machine.plan(devices=["cuda:0", "gpu:0"], only="cuda", **fault)
    with pytest.raises(DeviceError, match="paste this report"):
        check()
    assert [["FAILED" in cell for cell in row[2:]] for row in rows(capsys)[2:]] == [[False, True, False]] * 2


@pytest.mark.usefixtures("two_cases")
def test_software_is_checked_only_when_named(machine, capsys):
    machine.plan(software=True)
    for named, columns in ([], ["cpu"]), (["--device", "gpu"], ["cpu", "gpu:0"]):
        check(*named)
        assert rows(capsys)[0][2:] == columns
    with pytest.raises(OptionError, match="no usable device gpu:3; choose from cpu, gpu:0"):
        check("--device", "gpu:3")
