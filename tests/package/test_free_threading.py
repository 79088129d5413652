"""On a free-threaded Python, an extension that does not declare itself safe turns the GIL on."""

import os
import subprocess
import sys
import sysconfig

import pytest


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_the_gil_stays_off():
    code = (
        "import sys; from jumpbfs import fast\n"
        "print(fast.count_reachable('S..', 'step'), sys._is_gil_enabled())"
    )
    unforced = {name: value for name, value in os.environ.items() if name != "PYTHON_GIL"}
    output = subprocess.check_output([sys.executable, "-c", code], env=unforced, timeout=60)
    assert output == b"3 False\n"
