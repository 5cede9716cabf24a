import json
import os
import signal
import subprocess
import sys
import time

import pytest

COMMAND = [sys.executable, "-m", "minruler"]
# A test that waits for something gives up after these seconds, which no busy machine comes near.
PATIENCE = 300


def run(*words, text=""):
    return subprocess.run([*COMMAND, *words], input=text, capture_output=True, text=True, timeout=PATIENCE)


def test_reads_standard_input_and_prints_the_result():
    result = run("solve", "--format", "json", text="5 15 20 25 35 40")
    assert (result.returncode, json.loads(result.stdout)["marks"]) == (0, [0, 5, 25, 40])


@pytest.mark.parametrize(
    ("words", "code", "expected"),
    [
        ("solve 12.7±0.1 6", 0, "Optimal: 3 marks"),
        ("check 0 1 4", 1, "Failed"),
        ("solve five", 2, "error: `five`"),
        ("solve --no-such-flag", 2, "Usage: minruler solve"),
        ("longest 200 --time-limit 0", 3, "Not proved optimal"),
        ("--help", 0, "Usage: minruler <COMMAND>"),
    ],
)
def test_exits_with_the_codes_of_the_executable(words, code, expected):
    result = run(*words.split())
    assert result.returncode == code
    assert expected in result.stdout + result.stderr
    assert "Traceback" not in result.stderr


def test_opens_a_file_whose_name_is_not_unicode(tmp_path):
    path = tmp_path / os.fsdecode(b"l\xe4ngen.txt")
    try:
        path.write_text("1 2 3")
    except OSError:
        pytest.skip("this file system takes no such name")
    assert "marks  0 1 3" in run("solve", "--file", path).stdout


@pytest.mark.parametrize(
    ("on_ctrl_c", "signals", "code"),
    [
        (signal.SIG_DFL, [signal.SIGINT], 130),
        (signal.SIG_DFL, [signal.SIGTERM], 143),
        # A job in the background ignores Ctrl-C. Were it heard, it would be the last signal or the only one.
        (signal.SIG_IGN, [signal.SIGTERM, signal.SIGINT], 143),
    ],
)
def test_a_signal_stops_the_search_and_keeps_its_ruler(tmp_path, on_ctrl_c, signals, code):
    checkpoint = tmp_path / "search.json"
    with subprocess.Popen(
        [*COMMAND, "solve", "1..300", "--format", "json", "--checkpoint", checkpoint],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, on_ctrl_c),
    ) as search:
        try:
            deadline = time.monotonic() + PATIENCE
            while not checkpoint.exists() and time.monotonic() < deadline:
                time.sleep(0.01)
            for number in signals:
                search.send_signal(number)
            output, errors = search.communicate(timeout=PATIENCE)
        finally:
            search.kill()
    assert (search.returncode, errors) == (code, b"")
    assert json.loads(output)["status"] == "feasible"
