import os

import pytest

# Tests start dozens of Pythons, which should each find our modules compiled, as a reader's do.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Each core has a worker, so torch's threads would only wait for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call):
    """In CI a skip is a failure, unless the job leaves a package out on purpose."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        reason = str(call.excinfo.value)
        if not reason.startswith("could not import"):
            report.outcome, report.longrepr = "failed", f"CI may not skip this: {reason}"
    return report
